// What differs from seed to seed and from size to size, and what stays.
#include <set>

#include "analysis/gazetteer.h"
#include "populate/settlement/local_maxima.h"
#include "support/helpers.h"

namespace comarca {
namespace {

/// The side of the map that the sea's centre lies toward: 0 north, 1 east, 2 south, 3 west.
int side_of_sea(int seed, const std::string& side) {
  const World world = generate(
      small_world({"seed=" + std::to_string(seed), "shape.coast_side=" + side}), Effort::preview);
  const SampledGround& ground = *world.patch.ground;
  glm::dvec2 sum(0);
  for (int i = 0; i < ground.height.size(); ++i) {
    if (ground.height[i] < world.region.terrain->sea_level)
      sum += ground.lattice.at_index(i) - ground.lattice.box().centre();
  }
  return std::abs(sum.x) > std::abs(sum.y) ? (sum.x > 0 ? 1 : 3) : (sum.y > 0 ? 2 : 0);
}

Path places_of(const Settlement& settlement) {
  Path places;
  for (const Castle& castle : settlement.castles) places.push_back(on_map(castle.position));
  for (const Village& village : settlement.villages) places.push_back(on_map(village.position));
  return places;
}

TEST(Country, SeedsHaveTheirSeaOnAnySideUnlessItIsHeld) {
  std::set<int> sides;
  for (int seed = 1; seed <= 8; ++seed) sides.insert(side_of_sea(seed, "any"));
  EXPECT_GE(sides.size(), 3);
  for (int side = 0; const char* name : {"north", "east", "south", "west"}) {
    int held = 0;
    for (int seed = 1; seed <= 8; ++seed) held += int(side_of_sea(seed, name) == side);
    EXPECT_GE(held, 7) << name;
    ++side;
  }
}

TEST(Country, AKilometreHasGentleLandAndVillages) {
  for (int seed = 1; seed <= 4; ++seed) {
    const std::string of_seed = "seed=" + std::to_string(seed);
    const World small = generate(recipe_of(
        "default", {of_seed, "map.size=1000,1000", "map.grid=257", "map.resolution=129"}));
    EXPECT_GE(small.region.settlement->villages.size(), 3) << seed;
    EXPECT_LT(std::ranges::max(small.patch.ground->height), 200);
    EXPECT_THAT(notes_of(small), testing::Contains(testing::HasSubstr("`shape.full_size`")));
    const World glade = generate(recipe_of("glade", {of_seed, "map.resolution=129"}));
    EXPECT_EQ(glade.region.settlement->villages.size(), 2) << seed;
    EXPECT_THAT(glade.region.terrain->rivers, testing::Not(testing::IsEmpty())) << seed;
  }
  EXPECT_EQ(recipe_of("default", {"map.size=1000,1000", "map.relief=100"}).lowering().share, 1)
      << "a relief that suits the size is kept";
}

TEST(LocalMaxima, AChangeInOnePlaceLeavesTheOthersInTheirOrder) {
  std::vector<ScoredPlace> places;
  for (int x = 0; x <= 4000; x += 10)
    places.push_back({{x, 0}, float(sin_turns(x / 400.0) * (1 + x / 1e4))});
  const std::vector<int> before = rank_local_maxima(places, 100, 1, 300);
  EXPECT_THAT(before, testing::ElementsAre(370, 330, 290, 250, 210, 170, 130, 90, 50, 10, 400));
  places[213].score = 5;
  EXPECT_THAT(rank_local_maxima(places, 100, 1, 300),
              testing::ElementsAre(213, 370, 330, 290, 250, 170, 130, 90, 50, 10, 400));
}

TEST(Country, SettlementsStayWhereASliderLeavesTheLandAlone) {
  int all = 0;
  int stayed = 0;
  for (int seed = 7001; seed <= 7004; ++seed) {
    Generator generator;
    Job job;
    const auto places_with = [&](const std::string& setting) {
      const Recipe recipe =
          recipe_of("default", {"seed=" + std::to_string(seed), "fields.reach=0", setting});
      return places_of(generator.solve(recipe, {}, Effort::bare, job).settlement);
    };
    const Path before = places_with("erosion.enabled=true");
    for (const char* setting : {"castles.count=6", "villages.count=12", "roads.max_grade=12",
                                "water.lakes=0.3", "water.sea_level=0.083"}) {
      const Path after = places_with(setting);
      for (const glm::dvec2 place : before) {
        ++all;
        stayed += int(std::ranges::any_of(
            after, [&](glm::dvec2 now) { return glm::distance(now, place) < 50; }));
      }
    }
  }
  EXPECT_GT(stayed, 0.9 * all);
}

TEST(Country, NeighboursInAnEndlessWorldHaveDifferentNames) {
  // English has the fewest names.
  const Recipe recipe =
      recipe_of("endless", {"map.grid=129", "villages.count=12", "villages.houses=8",
                            "fields.reach=0", "names.language=english"});
  const auto names_in = [&](const Box& area) {
    Job job;
    std::vector<PlaceName> names =
        name_places(Generator().solve(recipe, area, Effort::bare, job)).places;
    std::erase_if(names, [](const PlaceName& place) { return place.kind == PlaceKind::river; });
    return names;
  };
  const std::vector<PlaceName> names = names_in({{-3000, -3000}, {3000, 3000}});
  ASSERT_GT(names.size(), 60);
  for (const PlaceName& one : names) {
    for (const PlaceName& other : names) {
      if (&one != &other && glm::distance(one.at, other.at) < recipe.map.side()) {
        EXPECT_NE(one.name, other.name);
      }
    }
  }
  for (const PlaceName& place : names_in({{0, 0}, {10, 10}})) {
    const auto same = std::ranges::find(names, place.at, &PlaceName::at);
    ASSERT_NE(same, names.end());
    EXPECT_EQ(same->name, place.name) << "a name does not depend on the window";
  }
}

}  // namespace
}  // namespace comarca
