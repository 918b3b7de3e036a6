// Ways and buildings must agree with the ground and the rivers that are exported.
#include "populate/settlement/roads/crossings.h"
#include "populate/settlement/roads/realignment.h"
#include "support/helpers.h"

namespace comarca {
namespace {

Region solved_over(const Recipe& recipe, std::optional<Box> area = {}) {
  Job job;
  return Generator().solve(recipe, area.value_or(recipe.map.box()), Effort::bare, job);
}

std::vector<std::vector<glm::dvec3>> roads_and_lanes(const Settlement& settlement) {
  std::vector<std::vector<glm::dvec3>> ways;
  for (const Road& road : settlement.roads) ways.push_back(road.points);
  for (const Lane& lane : settlement.lanes) ways.push_back(lane.points);
  return ways;
}

void expect_within_grade(const std::vector<glm::dvec3>& way, double grade) {
  for (std::size_t i = 1; i < way.size(); ++i) {
    const glm::dvec3 step = way[i] - way[i - 1];
    ASSERT_LE(std::abs(step.y), grade * glm::length(on_map(step)) + 1e-6);
  }
}

TEST(Realignment, LeadsARoadRoundAHillThatItsPlanMissedAndLeavesASoundOneAlone) {
  constexpr double plain = 100;
  const glm::dvec2 summit(1000, 1000);
  const Lattice planned{160, 14, 14};
  const DrainedTerrain terrain{{planned, {14, 14, float(plain)}},
                               true,
                               planned,
                               {14, 14, no_water},
                               {planned},
                               no_water,
                               {},
                               {}};
  const RouteMap map = make_route_map(terrain, planned, 0.15);
  const ShapeIndex nothing;
  const CrossingRules crossings = road_crossings(nothing);
  const Stretch straight{at_height(respaced({{200, 1000}, {1800, 1000}}, 4), plain), {}};
  const auto realigned = [&](double hill_height) {
    const Sampler ground = [&](const Lattice& lattice) {
      return make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
        return float(plain + hill_height * smoothstep(120.0, 0.0,
                                                      glm::distance(lattice.at(col, row), summit)));
      });
    };
    Stretch road = straight;
    Realigner(terrain, ground, planned.spacing).realign(road, {map, &crossings, nothing, nothing});
    return road.points;
  };
  EXPECT_EQ(realigned(10), straight.points);
  const std::vector<glm::dvec3> detour = realigned(80);
  EXPECT_EQ(detour[100], straight.points[100]);
  EXPECT_EQ(detour.back(), straight.points.back());
  EXPECT_NEAR(distance_to(detour, summit), 120, 25);
  EXPECT_LT(distances_along(on_map(detour)).back(), 1700);
  expect_within_grade(detour, 0.15);
}

TEST(Realignment, KeepsTheWaysOfARealmOnTheGround) {
  const Region region = solved_over(recipe_of("realm@2"));
  TiledField natural({.spacing = 8}, [&](const Lattice& lattice) {
    return sample_natural_heights(region.ground_source, lattice);
  });
  for (const auto& way : roads_and_lanes(region.settlement)) {
    for (const glm::dvec3 point : way)
      ASSERT_NEAR(point.y, natural.at(on_map(point)), 20) << point.x << ", " << point.z;
  }
  for (const Road& road : region.settlement->roads) expect_within_grade(road.points, 0.15);
}

TEST(Bridging, AnEndlessRoadBridgesTheStreamAtItsBorder) {
  const glm::dvec2 crossing(-8990288, 10226);
  const Box window = Box{crossing, crossing}.grown(200);
  const Region region = solved_over(recipe_of("endless@2", {"seed=6"}), window);
  const ShapeIndex rivers = index_rivers(region.terrain->rivers);
  ShapeIndex decks;
  for (const Bridge& bridge : region.settlement->bridges) decks.add_line(bridge.deck, 0.1);
  const auto deck = decks.nearest(crossing, 15);
  ASSERT_TRUE(deck);
  EXPECT_GT(deck->point.y, rivers.nearest(crossing, 15).value().point.y + 2);
  for (const Road& road : region.settlement->roads) {
    expect_within_grade(road.points, 0.15);
    for (const glm::dvec2 place : on_map(road.points))
      EXPECT_TRUE(!window.contains(place) || !rivers.nearest(place, 0) || decks.nearest(place, 0));
  }
}

TEST(Burial, NoBuildingLiesUnderTheEmbankmentOfALane) {
  for (const char* seed : {"seed=1", "seed=2"}) {
    const World world = generate(recipe_of("default@2", {seed}), Effort::bare);
    const SampledGround& ground = *world.patch.ground;
    const Field height{ground.lattice, ground.height};
    int dug_out = 0;
    for (const Village& village : world.region.settlement->villages) {
      for (const Building& building : village.buildings) {
        dug_out += building.dug_out ? 1 : 0;
        for (const glm::dvec2 corner : building.footprint())
          EXPECT_LT(height.at(corner), building.position.y + 1.5) << corner.x << ", " << corner.y;
      }
    }
    EXPECT_THAT(dug_out, testing::AllOf(testing::Ge(1), testing::Le(3)));
  }
}

TEST(Villages, OnSteepLandEachHasABuilding) {
  const Region region = solved_over(recipe_of("default", {"map.relief=2000"}));
  EXPECT_GE(region.settlement->villages.size(), 3);
  for (const Village& village : region.settlement->villages)
    EXPECT_FALSE(village.buildings.empty());
}

TEST(Fields, WithAShortReachEndRaggedlyAndNotOnACircle) {
  const Region region = solved_over(recipe_of("farmland", {"fields.reach=120"}));
  const Village& town = region.settlement->villages.at(0);
  const double rim = 1.25 * 120 * (0.55 + 0.45 * std::sqrt(town.houses / 30.0));
  double near_the_rim = 0;  // metres of the fields' sides that run round the town there
  int fields = 0;
  for (const Parcel& parcel : region.settlement->parcels) {
    fields += glm::distance(centroid_of(parcel.outline), on_map(town.position)) < rim &&
                      area_of(parcel.outline) > 2000
                  ? 1
                  : 0;
    for_each_side(parcel.outline, [&](glm::dvec2 from, glm::dvec2 to) {
      const auto on_rim = [&](glm::dvec2 place) {
        return std::abs(glm::distance(place, on_map(town.position)) - rim) < 5;
      };
      if (on_rim(from) && on_rim(to)) near_the_rim += glm::distance(from, to);
    });
  }
  EXPECT_GE(fields, 4);
  EXPECT_LT(near_the_rim, 0.5 * rim);
}

TEST(Edits, LiftAndRemoveTheSameInEveryEndlessWindow) {
  Recipe recipe = recipe_of("endless", {"map.grid=129"});
  const Box region_core = Box().grown(2047);
  const Region plain = solved_over(recipe, region_core);
  const auto in_core = [&](const Village& village) {
    return region_core.contains(on_map(village.position));
  };
  const auto home = std::ranges::find_if(plain.settlement->villages, in_core);
  ASSERT_NE(home, plain.settlement->villages.end());
  const glm::dvec2 middle = on_map(home->position);
  recipe.edits.push_back({StrokeKind::raise, {middle + 30.0}, {9}, 260});
  recipe.edits.push_back({StrokeKind::flatten, {middle - 90.0}, {0}, 120});
  recipe.edits.push_back({StrokeKind::smooth, {middle, middle * -0.5}, {}, 900});
  const auto built_in_core = [&](const Box& window) {
    const Region region = solved_over(recipe, window);
    std::vector<glm::dvec3> points;
    for (const Village& village : region.settlement->villages) {
      for (const Building& building : village.buildings) points.push_back(building.position);
    }
    for (const Lane& lane : region.settlement->lanes)
      std::ranges::copy(lane.points, std::back_inserter(points));
    for (const Parcel& parcel : region.settlement->parcels)
      points.push_back(at_height(parcel.outline[0], 0.0));
    for (const Boundary& hedge : region.settlement->boundaries)
      points.push_back(at_height(hedge.points[0], 0.0));
    std::erase_if(points, [&](glm::dvec3 point) { return !region_core.contains(on_map(point)); });
    return points;
  };
  const std::vector<glm::dvec3> wide = built_in_core(region_core.grown(900));
  EXPECT_TRUE(wide == built_in_core({middle, middle + 100.0}));
  EXPECT_TRUE(wide == built_in_core({middle - 700.0, middle}));
  EXPECT_TRUE(std::ranges::any_of(home->buildings, [&](const Building& before) {
    return std::ranges::any_of(wide, [&](glm::dvec3 after) {
      return on_map(after) == on_map(before.position) && after.y > before.position.y + 1;
    });
  }));
}

}  // namespace
}  // namespace comarca
