#include <numeric>

#include "support/helpers.h"

namespace comarca {
namespace {

bool is_in_lake(const DrainedTerrain& terrain, glm::dvec3 point) {
  return terrain.still_water_at(on_map(point)) > terrain.sea_level &&
         terrain.still_water_at(on_map(point)) == float(point.y);
}

void check_rivers(const World& world) {
  const DrainedTerrain& terrain = *world.region.terrain;
  const Box inland = terrain.lattice.box().grown(-1e-6);
  for (const River& river : terrain.rivers) {
    EXPECT_TRUE(
        std::ranges::is_sorted(river.points, std::greater<>(), [](glm::dvec3 p) { return p.y; }));
    EXPECT_GE(river.widths.back(), river.widths.front());
    const glm::dvec3 mouth = river.points.back();
    const bool joins = std::ranges::any_of(terrain.rivers, [&](const River& other) {
      return &other != &river && std::ranges::count(other.points, mouth) > 0;
    });
    EXPECT_TRUE(joins || mouth.y == terrain.sea_level || is_in_lake(terrain, mouth) ||
                !inland.contains(on_map(mouth)));
  }
  for (const Lake& lake : terrain.lakes) {
    EXPECT_TRUE(std::ranges::any_of(
        terrain.rivers, [&](const River& river) { return river.points.front().y == lake.level; }))
        << "the lake at " << lake.level << " has no outlet";
  }
}

TEST(Water, RiversRunDownhillToAnEndAndEveryLakeHasAnOutlet) {
  for (const char* name : {"default", "alpine", "island", "hills", "canyon"}) {
    for (int seed = 0; seed < 8; ++seed) {
      SCOPED_TRACE(testing::Message() << name << " " << seed);
      const World world = generate(
          recipe_of(name, {"seed=" + std::to_string(seed), "map.grid=257", "map.resolution=65",
                           seed == 0 ? "erosion.enabled=false" : "erosion.enabled=true"}),
          Effort::bare);
      EXPECT_FALSE(world.region.terrain->rivers.empty());
      check_rivers(world);
    }
  }
}

TEST(Water, RiversLieInBedsThatNoRoadDams) {
  for (int seed = 0; seed < 4; ++seed) {
    const World world =
        generate(recipe_of("default", {"seed=" + std::to_string(seed)}), Effort::bare);
    for (const River& river : world.region.terrain->rivers) {
      for (const glm::dvec3 point : river.points) {
        const glm::ivec2 cell = world.patch.ground->lattice.nearest(on_map(point));
        ASSERT_GT(world.patch.ground->water_depth(cell.x, cell.y), 0)
            << seed << ": " << point.x << ", " << point.z;
      }
    }
  }
}

TEST(Water, TheSlidersSayHowManyLakesAndRiversThereAre) {
  const auto lakes = [](const char* setting) {
    return generate(recipe_of("hills",
                              {"map.grid=257", "map.resolution=65", "erosion.basins=1", setting}))
        .region.terrain->lakes.size();
  };
  EXPECT_EQ(lakes("water.lakes=0"), 0);
  EXPECT_LT(lakes("water.lakes=0.3"), lakes("water.lakes=1"));
  const auto rivers = [](const char* setting) {
    return generate(small_world({setting})).region.terrain->rivers.size();
  };
  EXPECT_EQ(rivers("water.rivers=0"), 0);
  EXPECT_LT(rivers("water.rivers=0.3"), rivers("water.rivers=1"));
}

TEST(Water, RiversHaveMoreFlowAndWetnessThanTheLandAtLarge) {
  const World world = generate(small_world());
  const Fields& fields = world.region.terrain->fields;
  for (const Grid<float>* mask : {&fields.at(FieldId::flow), &fields.at(FieldId::wetness)}) {
    glm::dvec2 on_rivers(0);
    for (const River& river : world.region.terrain->rivers) {
      for (const glm::dvec3 p : river.points)
        on_rivers +=
            glm::dvec2(bilinear(*mask, world.region.terrain->lattice.cell_of(on_map(p))), 1);
    }
    EXPECT_GT(on_rivers.x / on_rivers.y,
              0.1 + std::accumulate(mask->begin(), mask->end(), 0.0) / mask->size());
  }
}

}  // namespace
}  // namespace comarca
