#include "export/export.h"
#include "models/buildings/buildings.h"
#include "populate/settlement/earthworks.h"
#include "support/helpers.h"

namespace comarca {
namespace {

/// An export of `default`, read back from its files.
struct Kingdom {
  explicit Kingdom(int seed) {
    Job job;
    export_world(recipe_of("default", {"seed=" + std::to_string(seed), "trees.count=60000"}),
                 {.folder = folder.path, .only = {"height", "water", "trees", "features"}}, job);
    features = json_of(folder / "features.json");
    const Json world = json_of(folder / "world.json");
    cell = world["cell_size"];
    water = samples_of(folder / "water.png");
    const Grid<int> samples = samples_of(folder / "height.png");
    height = Grid<float>(samples.cols(), samples.rows());
    for (int i = 0; i < samples.size(); ++i)
      height[i] = float(samples[i]) / 65535 * world["height_max"].get<float>();
    for (const Json& road : features["roads"]) {
      roads.emplace_back();
      for (const Json& point : road["points"]) roads.back().push_back(point_of(point));
    }
  }

  bool is_wet(glm::dvec3 p) const {
    return water(int(std::lround(p.x / cell)), int(std::lround(p.z / cell))) > 0;
  }
  double ground(glm::dvec3 p) const { return on_triangles(height, on_map(p) / cell); }

  Scratch folder;
  Json features;
  double cell;
  Grid<float> height;
  Grid<int> water;
  std::vector<std::vector<glm::dvec3>> roads;
};

void check_castles(const Kingdom& kingdom) {
  const Json& castles = kingdom.features["castles"];
  ASSERT_GE(castles.size(), 3);
  std::set<int> joined{0};
  for (std::size_t i = 0; i < kingdom.roads.size(); ++i) {
    const Json& road = kingdom.features["roads"][i];
    ASSERT_TRUE(road["from"].is_number() && joined.contains(road["from"]));
    joined.insert(road["to"].get<int>());
    EXPECT_EQ(kingdom.roads[i].front(), point_of(castles[road["from"].get<int>()]["position"]));
    EXPECT_EQ(kingdom.roads[i].back(), point_of(castles[road["to"].get<int>()]["position"]));
  }
  EXPECT_EQ(joined.size(), castles.size());
  for (const Json& castle : castles) {
    for (int i = 0; i < 16; ++i) {
      const glm::dvec3 foot = point_of(castle["position"]) +
                              at_height(direction(i / 16.0), 0.0) * castle["radius"].get<double>();
      EXPECT_FALSE(kingdom.is_wet(foot));
      const glm::dvec3 in_ward = blend(point_of(castle["position"]), foot, 0.3);
      EXPECT_NEAR(kingdom.ground(in_ward), foot.y, 0.3);
    }
  }
}

void check_roads(const Kingdom& kingdom) {
  std::set<std::pair<double, double>> decks;
  for (const Json& bridge : kingdom.features["bridges"]) {
    for (const Json& point : bridge["points"]) decks.emplace(point[0], point[2]);
  }
  glm::dvec2 miss(0);
  for (const std::vector<glm::dvec3>& road : kingdom.roads) {
    for (std::size_t i = 1; i < road.size(); ++i) {
      ASSERT_LE(std::abs(road[i].y - road[i - 1].y),
                0.15 * glm::distance(on_map(road[i]), on_map(road[i - 1])) + 2e-4);
      if (decks.contains({road[i].x, road[i].z})) continue;
      ASSERT_FALSE(kingdom.is_wet(road[i])) << road[i].x << ", " << road[i].z;
      miss += glm::dvec2(std::abs(kingdom.ground(road[i]) - road[i].y), 1);
    }
  }
  EXPECT_LT(miss.x / miss.y, 0.15);
}

void check_trees(const Kingdom& kingdom) {
  const auto trees = rows_of(kingdom.folder / "trees.csv");
  EXPECT_GT(trees.size(), 3000);
  for (const auto& row : trees) {
    const glm::dvec3 tree = point_of(row);
    ASSERT_FALSE(kingdom.is_wet(tree)) << tree.x << ", " << tree.z;
    ASSERT_NEAR(kingdom.ground(tree), tree.y, 0.02);
    for (const Json& castle : kingdom.features["castles"]) {
      ASSERT_GT(glm::distance(on_map(point_of(castle["position"])), on_map(tree)),
                castle["radius"].get<double>());
    }
    for (const auto& road : kingdom.roads) ASSERT_GT(distance_to(road, on_map(tree)), 2.5);
  }
}

TEST(Settlement, FiftyExportedKingdomsKeepTheRules) {
  for (int seed = 100; seed < 150; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    const Kingdom kingdom(seed);
    check_castles(kingdom);
    check_roads(kingdom);
    check_trees(kingdom);
  }
}

TEST(Settlement, CastlesAndTreesKeepTheirPlacesAtAnyResolution) {
  const World coarse = generate(small_world());
  const World fine = generate(small_world({"map.resolution=600"}));
  const auto place = [](const auto& thing) { return on_map(thing.position); };
  EXPECT_TRUE(std::ranges::equal(*coarse.patch.trees, *fine.patch.trees, {}, place, place));
  EXPECT_TRUE(std::ranges::equal(coarse.region.settlement->castles, fine.region.settlement->castles,
                                 {}, place, place));
}

TEST(Settlement, ASteepSlopeIsClimbedInSwitchbacks) {
  Recipe recipe = recipe_of("grove", {"map.size=1024,1024", "map.relief=330", "castles.count=0",
                                      "castles.placed=[[512,250],[512,780]]"});
  set_heights(recipe, 65, 65, [](int, int row) { return float(row) / 64; });
  const World world = generate(recipe);
  ASSERT_EQ(world.region.settlement->roads.size(), 1);
  const Road& road = world.region.settlement->roads.front();
  EXPECT_EQ(world.region.settlement->castle_at(road.from), 0);
  EXPECT_GT(distances_along(on_map(road.points)).back(), 530.0 / 1024 * 330 / 0.15);
}

TEST(Settlement, ACastlePlacedInTheSeaIsReportedAndTheRestGoOn) {
  const World world = generate(
      recipe_of("island", {"map.grid=129", "map.resolution=65", "castles.placed=[[150,150]]"}));
  EXPECT_EQ(world.region.settlement->castles.size(), 3);
  EXPECT_THAT(world.region.settlement->notes, testing::Contains(testing::HasSubstr("150, 150")));
}

TEST(Settlement, CastlesVaryStayWithinTheirRadiusAndReachIntoTheGround) {
  std::set<std::size_t> sizes;
  for (Hash seed = 0; seed < 30; ++seed) {
    const Mesh mesh = build_castle({{{0, 0, 0}, 38}, direction(double(seed) / 7), seed},
                                   CastleStyle::northern, Fineness::fine);
    sizes.insert(mesh.vertices.size());
    float lowest = 0;
    for (const Vertex& vertex : mesh.vertices) {
      lowest = std::min(lowest, vertex.position.y);
      ASSERT_LT(glm::length(on_map(vertex.position)), 38 * plateau_radii);
    }
    EXPECT_LT(lowest, -5);
  }
  EXPECT_GT(sizes.size(), 25);
}

/// The distance from a place to the nearest triangle that stands in a walker's way.
float elbow_room(const Mesh& mesh, glm::vec2 place) {
  constexpr float knee = 0.4F;
  constexpr float head = 2.2F;
  double room = 100;
  for (std::size_t i = 0; i < mesh.vertices.size(); i += 3) {
    const std::span corners(&mesh.vertices[i], 3);
    const auto [low, high] =
        std::ranges::minmax(corners, {}, [](const Vertex& vertex) { return vertex.position.y; });
    if (high.position.y < knee || low.position.y > head) continue;
    room = std::min(room, signed_distance({on_map(corners[0].position), on_map(corners[1].position),
                                           on_map(corners[2].position)},
                                          place));
  }
  return float(room);
}

TEST(Settlement, RoadsAndCastlesSuitTheirClimate) {
  for (const auto& [name, is_earthen] :
       {std::pair("mesa", true), {"mesa@2", false}, {"default", false}}) {
    const World world = generate(
        recipe_of(name, {"map.grid=129", "map.resolution=513", "villages.count=0"}), Effort::bare);
    const Settlement& settlement = world.region.settlement;
    const SampledGround& ground = *world.patch.ground;
    EXPECT_EQ(settlement.style_of(settlement.castles.at(0), *ground.climate) == CastleStyle::desert,
              is_earthen)
        << name;
    const glm::ivec2 cell = ground.lattice.nearest(on_map(settlement.roads.at(0).points.at(5)));
    EXPECT_EQ(ground.ways(cell.x, cell.y).paving < 128, is_earthen) << name;
  }
}

TEST(Settlement, ARainShadowMakesNoDesertCastleWhereTheGroundStaysGreen) {
  const auto driest = [](const std::vector<std::string>& settings) {
    const World world = generate(small_world(settings), Effort::preview);
    const SampledGround& ground = *world.patch.ground;
    float most = 0;
    for (int i = 0; i < ground.height.size(); ++i)
      most =
          std::max(most, ground.climate->aridity_at(ground.lattice.at_index(i), ground.height[i]));
    return most;
  };
  EXPECT_EQ(driest({"climate.shadow=1"}), 0);
  EXPECT_GT(driest({"climate.shadow=1", R"(layers.1.biomes=["desert"])"}), 0.5);
}

TEST(Settlement, CobblesPeterOutIntoTheLanesThatLeaveATown) {
  Settlement settlement;
  settlement.lanes = {{{{0, 0, 0}, {20, 0, 0}}, 4, Paving::cobbles},
                      {{{20, 0, 0}, {60, 0, 0}}, 4, Paving::gravel}};
  const Lattice lattice{1, 61, 1};
  Grid<float> height(61, 1);
  Grid<Way> ways = lay_ways(settlement, lattice, {61, 1, dry_depth}, height).kinds;
  pave_ways(settlement, Climate(), lattice, ways);
  EXPECT_EQ(ways[10].paving, 255);
  EXPECT_EQ(ways[40].paving, 128);
  for (int col = 1; col < 61; ++col) EXPECT_NEAR(ways[col].paving, ways[col - 1].paving, 30);
}

TEST(Settlement, CastlesFollowTheirCragsAndLetAWalkerIn) {
  double most_uneven = 0;
  for (int seed = 1; seed <= 5; ++seed) {
    const World world = generate(
        recipe_of("default", {"seed=" + std::to_string(seed), "map.grid=257", "villages.count=0"}),
        Effort::bare);
    for (const Castle& castle : world.region.settlement->castles) {
      const Mesh mesh = build_castle(castle, CastleStyle(castle.seed % 2), Fineness::fine);
      for (int step = 0; step < 42; ++step) {
        const glm::dvec2 offset = castle.gate * double(step);
        ASSERT_GT(elbow_room(mesh, offset), 1) << seed << ", " << step;
        ASSERT_NEAR(world.patch.ground->height_at(on_map(castle.position) + offset),
                    castle.position.y, 0.4);
      }
      const auto [low, high] = std::ranges::minmax(castle.ward, {}, &glm::dvec3::y);
      most_uneven = std::max(most_uneven, high.y - low.y);
      const float deepest = std::ranges::min(mesh.vertices, {}, [](const Vertex& vertex) {
                              return vertex.position.y;
                            }).position.y;
      for (const glm::dvec3 corner : castle.ward)
        EXPECT_GT(world.patch.ground->height_at(on_map(corner)), castle.position.y + deepest);
    }
  }
  EXPECT_GT(most_uneven, 4);
}

}  // namespace
}  // namespace comarca
