#include <fmt/format.h>
#include "analysis/tile_map.h"
#include "support/helpers.h"

namespace comarca {
namespace {

Mask grown(const std::vector<int>& starts, float chance, int passes, Hash seed = 1) {
  return grow_forest(starts, Grid<float>(21, 21, chance), passes, seed, {1, 21, 21});
}

constexpr int middle_cell = 10 * 21 + 10;

TEST(Forest, ACertainChanceGrowsASquare) {
  for (int passes = 0; passes <= 10; ++passes) {
    const Mask trees = grown({middle_cell}, 1, passes);
    for (int i = 0; i < trees.size(); ++i) {
      ASSERT_EQ(trees[i], std::max(std::abs(i % 21 - 10), std::abs(i / 21 - 10)) <= passes);
    }
  }
}

TEST(Forest, NothingGrowsWithoutAChanceAndTheGridDoesNotWrap) {
  EXPECT_EQ(std::ranges::count(grown({middle_cell, 3}, 0, 9), 1), 2);
  EXPECT_EQ(std::ranges::count(grown({20}, 1, 1), 1), 4);
}

TEST(Forest, ACellHasOneChanceAPassHoweverManyTreesAreBesideIt) {
  int sown = 0;
  for (Hash seed = 0; seed < 2000; ++seed)
    sown += grown({middle_cell - 1, middle_cell + 1, middle_cell + 21}, 0.3F, 1, seed)[middle_cell];
  EXPECT_NEAR(sown, 600, 60);
}

TEST(Forest, StartsAreDistinctAndOnlyOnOpenCells) {
  Mask open(20, 20, 1);
  open[7] = 0;
  const std::vector<int> starts = choose_starts(open, 1000, 3);
  EXPECT_EQ(std::set(starts.begin(), starts.end()).size(), 399);
  EXPECT_THAT(starts, testing::Not(testing::Contains(7)));
}

TEST(Forest, MorePassesShowTheSameForestGrown) {
  const World young = generate(small_world({"forest.passes=5"}));
  const World old = generate(small_world({"forest.passes=9"}));
  std::set<std::pair<double, double>> places;
  for (const Tree& tree : *old.patch.trees) places.emplace(tree.position.x, tree.position.z);
  ASSERT_GT(old.patch.trees->size(), young.patch.trees->size());
  ASSERT_GT(young.patch.trees->size(), 300);
  for (const Tree& tree : *young.patch.trees)
    ASSERT_TRUE(places.contains({tree.position.x, tree.position.z}));
}

TEST(Forest, ConifersStandHigherThanBroadleaves) {
  const World world = generate(small_world());
  std::array<glm::dvec2, max_species> sums{};
  for (const Tree& tree : *world.patch.trees) sums[tree.species] += glm::dvec2(tree.position.y, 1);
  for (int species = 0; species < 4; ++species) ASSERT_GT(sums[species].y, 20);
  EXPECT_GT(sums[0].x / sums[0].y, sums[1].x / sums[1].y + 40);
}

/// Whether tiles of path lead from the map's edge to a castle, each sharing an edge with the last.
bool path_reaches_castle(Grid<Tile> tiles) {
  std::vector<glm::ivec2> pending;
  for (int i = 0; i < 20; ++i) pending.insert(pending.end(), {{i, 0}, {0, i}, {i, 19}, {19, i}});
  while (!pending.empty()) {
    const glm::ivec2 at = pending.back();
    pending.pop_back();
    if (!tiles.contains(at.x, at.y)) continue;
    const Tile tile = std::exchange(tiles(at.x, at.y), Tile::soil);
    if (tile == Tile::castle) return true;
    for (int side = 0; side < 4 && tile == Tile::path; ++side)
      pending.push_back(at + neighbours[side]);
  }
  return false;
}

TEST(TileMap, TheGroveHasTenStartsOneCastleAndAPathToIt) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    const Recipe recipe =
        recipe_of("grove", {"seed=" + std::to_string(seed), "forest.passes=0", "map.resolution=9"});
    Job job;
    const Grid<Tile> tiles = make_tile_map(generate(recipe).region, recipe.map.box(), job);
    ASSERT_EQ(tiles.size(), 400);
    EXPECT_EQ(std::ranges::count(tiles, Tile::tree), 10);
    EXPECT_EQ(std::ranges::count(tiles, Tile::castle), 1);
    EXPECT_EQ(std::ranges::count(tiles, Tile::water), 0);
    EXPECT_TRUE(path_reaches_castle(tiles));
  }
}

TEST(TileMap, PrintsAsEmojiOrLetters) {
  Grid<Tile> tiles(3, 2);
  for (int i = 0; i < 5; ++i) tiles[i] = Tile(i);
  EXPECT_EQ(tile_text(tiles, true), ". T C\n# ~ .\n");
  EXPECT_EQ(tile_text(tiles, false), "🟫 🌲 🏰\n🟦 🌊 🟫\n");
}

TEST(Trees, MoreAttemptsLeaveTheOthersWhereTheyAre) {
  const World fewer = generate(small_world({"trees.count=100000", "villages.count=0"}));
  const World more = generate(small_world({"trees.count=101000", "villages.count=0"}));
  std::set<std::pair<double, double>> places;
  for (const Tree& tree : *more.patch.trees) places.emplace(tree.position.x, tree.position.z);
  for (const Tree& tree : *fewer.patch.trees)
    ASSERT_TRUE(places.contains({tree.position.x, tree.position.z}));
  EXPECT_NEAR(double(places.size()) / double(fewer.patch.trees->size()), 1.01, 0.004);
}

TEST(Trees, ADensityHoldsOnAMapOfAnySize) {
  for (const double side : {500.0, 4000.0}) {
    const World world = shaped([](glm::vec2) { return 0.1F; },
                               {fmt::format("map.size={0},{0}", side), "trees.density=120",
                                "villages.count=0", "erosion.enabled=false", "water.rivers=0",
                                "forest.fussiness=0", "forest.spread=1", "forest.passes=60"});
    EXPECT_NEAR(double(world.patch.trees->size()) / square(side / 100), 120, 4) << side;
  }
}

TEST(Trees, NoneStandsInARiverOrOnPaving) {
  for (const char* size : {"map.size=4096,4096", "map.size=20000,20000"}) {
    const World world = generate(recipe_of("alpine", {"map.grid=129", "map.resolution=65", size}));
    ShapeIndex forbidden;
    for (const River& river : world.region.terrain->rivers) {
      for (std::size_t i = 1; i < river.points.size(); ++i)
        forbidden.add_line(std::span(river.points).subspan(i - 1, 2), river.widths[i] / 2);
    }
    const Settlement& settlement = *world.region.settlement;
    for (const Road& road : settlement.roads)
      forbidden.add_line(road.points, settlement.road_width / 2);
    for (const Lane& lane : settlement.lanes) forbidden.add_line(lane.points, lane.width / 2);
    ASSERT_GT(world.patch.trees->size(), 1000);
    for (const Tree& tree : *world.patch.trees)
      ASSERT_GT(forbidden.gap(on_map(tree.position), 1), 0);
  }
}

TEST(Trees, MillionsArePlantedByAreaAndAreTheSame) {
  const Recipe recipe = small_world({"trees.count=2100000"});
  const Box band{{0, 1500}, {4096, 1900}};
  const auto trees_in_band = [&](const Box& area) {
    Job job;
    const Region region = Generator().solve(recipe, area, Effort::full, job);
    std::vector<Tree> trees = region.woods->trees;
    const auto others = std::erase_if(
        trees, [&](const Tree& tree) { return !band.contains(on_map(tree.position)); });
    return std::pair(trees, others);
  };
  const auto [trees, others] = trees_in_band(band);
  EXPECT_EQ(others, 0);
  EXPECT_GT(trees.size(), 1000);
  EXPECT_TRUE(trees == trees_in_band(recipe.map.box()).first);
}

}  // namespace
}  // namespace comarca
