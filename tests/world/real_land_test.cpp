#include "io/raster/rasters.h"
#include "support/helpers.h"

namespace comarca {

namespace {

constexpr double survey_cell = 30;  // metres

Recipe surveyed(const Scratch& folder, const Grid<float>& metres) {
  const auto writer =
      open_geotiff(folder / "land.tif", {survey_cell, metres.cols(), metres.rows()});
  for (int row = 0; row < metres.rows(); ++row) writer->write(metres.row(row).data());
  writer->finish();
  Recipe recipe = small_world();
  import_into(recipe, {folder / "land.tif"});
  return recipe;
}

/// Eroded land without lakes, from `low` to `high`.
Grid<float> mountains(float low, float high) {
  static const World world = generate(
      recipe_of("alpine",
                {"map.grid=257", "map.resolution=257", "erosion.basins=0", "glaciers.strength=0"}),
      Effort::bare);
  const auto [least, most] = std::ranges::minmax(world.patch.ground->height);
  return map_grids([&, from = least, span = most - least](
                       float height) { return blend(low, high, (height - from) / span); },
                   world.patch.ground->height);
}

double rms_change(const World& world, const Grid<float>& metres) {
  double sum = 0;
  for (int i = 0; i < metres.size(); ++i)
    sum += square(world.region.recipe.map.floor + world.patch.ground->height[i] - metres[i]);
  return std::sqrt(sum / metres.size());
}

double share_of_layer(const World& world, const std::string& name) {
  const std::vector<Layer>& layers = world.region.recipe.layers;
  const auto layer = std::ranges::find(layers, name, &Layer::name) - layers.begin();
  double sum = 0;
  for (const Weights& weights : *world.patch.weights) sum += weights[layer] / 255.0;
  return sum / world.patch.weights->size();
}

TEST(RealLand, KeepsItsShapeGetsRiversInItsValleysAndIsErodedOnRequest) {
  const Scratch folder;
  const Grid<float> metres = mountains(300, 1500);
  Recipe recipe = surveyed(folder, metres);
  const World world = generate(recipe);
  EXPECT_THAT(rms_change(world, metres), testing::AllOf(testing::Gt(0), testing::Lt(0.01 * 1200)));
  EXPECT_TRUE(world.region.terrain->lakes.empty());
  const Grid<float> around = smoothed(metres, 3);
  int points = 0;
  int in_valleys = 0;
  for (const River& river : world.region.terrain->rivers) {
    for (const glm::dvec3 point : river.points) {
      ++points;
      in_valleys += bilinear(metres, on_map(point) / survey_cell) <
                            bilinear(around, on_map(point) / survey_cell)
                        ? 1
                        : 0;
    }
  }
  EXPECT_GT(points, 500);
  EXPECT_GT(in_valleys, 0.9 * points);

  recipe.import.keep_shape = false;
  EXPECT_GT(rms_change(generate(recipe, Effort::bare), metres), 0.02 * 1200);
}

TEST(RealLand, HasItsZonesAtTrueAltitudesAndItsCountsByArea) {
  const Scratch folder;
  const World low = generate(surveyed(folder, mountains(100, 900)));
  const World high = generate(surveyed(folder, mountains(3300, 4100)));
  EXPECT_LT(share_of_layer(low, "snow"), 0.001);
  EXPECT_GT(share_of_layer(high, "snow"), 0.7);
  EXPECT_GT(std::ranges::max(*low.patch.trees, {}, [](const Tree& tree) { return tree.position.y; })
                .position.y,
            0.7 * 800);
  EXPECT_TRUE(high.patch.trees->empty());
  EXPECT_NEAR(low.region.recipe.villages.count,
              small_world().villages.count * square(256 * survey_cell / 4096), 1);
}

TEST(RealLand, HasSeaWhereItIsOpenAndLakesWhereItIsFlat) {
  const Scratch folder;
  // An island with a level lake, a polder under the sea's level, and a level summit.
  const Grid<float> metres = make_grid(129, 129, [](int col, int row) {
    const auto near = [&](int x, int z) { return glm::length(glm::vec2(col - x, row - z)); };
    const float hill = std::clamp(12 * (56 - near(64, 64)), 0.0F, 500.0F);
    return std::min(
        {hill, 90 + 30 * std::max(near(64, 30) - 7, 0.0F), -9 + 12 * square(near(64, 98) / 2)});
  });
  const World world = generate(surveyed(folder, metres));
  const Grid<float>& depth = world.patch.ground->water_depth;
  EXPECT_GT(depth(3, 3), 1);
  EXPECT_GT(depth(64, 30), 1);
  EXPECT_LT(depth(64, 98), 1);
  EXPECT_LT(depth(64, 64), 0);
  ASSERT_EQ(world.region.terrain->lakes.size(), 1);
  EXPECT_NEAR(world.region.recipe.map.floor + world.region.terrain->lakes[0].level, 90, 0.1);
  EXPECT_NEAR(world.region.recipe.map.floor + world.region.terrain->sea_level, 0, 0.01);
  EXPECT_LT(rms_change(world, metres), 0.01 * 500);
}

}  // namespace

}  // namespace comarca
