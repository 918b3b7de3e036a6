// Maps that wrap: the land on both sides of an edge is the same land.
#include "analysis/features.h"
#include "noise/noise.h"
#include "support/helpers.h"
#include "support/soundness.h"

namespace comarca {
namespace {

/// The greatest difference between a strip of ground across the map's first edge and its copy
/// across the opposite one. Unlike an export's last column, neither is copied from the other.
float mismatch(const Region& region, int axis) {
  constexpr int across = 8;  // samples
  const Box map = region.recipe.map.box();
  const double spacing = map.size()[axis] / 1024;
  Lattice strip = lattice_around(map, spacing);
  (axis == 0 ? strip.first_col : strip.first_row) = -across / 2;
  (axis == 0 ? strip.cols : strip.rows) = across;
  glm::dvec2 shift(0);
  shift[axis] = map.size()[axis];
  return std::ranges::max(map_grids([](float one, float other) { return std::abs(one - other); },
                                    sample_heights(region.ground_source, strip),
                                    sample_heights(region.ground_source, moved(strip, shift))));
}

Region solved(const Recipe& recipe) {
  Job job;
  return Generator().solve(recipe, recipe.map.box(), Effort::full, job);
}

TEST(Wrapping, EveryKindOfNoiseRepeatsAndKeepsItsSpread) {
  const Seed seed(5, {{1000, 600}});
  const Lattice lattice{10, 101, 61, -30, -20};
  for (const NoiseType type : {NoiseType::perlin, NoiseType::simplex}) {
    for (const double warp : {0.0, 0.6}) {
      const NoiseParams params{
          .type = type, .scale = 130, .lacunarity = 2.3, .offset = {1e6, -77}, .warp = warp};
      const Grid<float> noise = sample_noise(params, seed, lattice);
      EXPECT_EQ(noise, sample_noise(params, seed, moved(lattice, {3000, -600})));
      EXPECT_NEAR(std::ranges::max(noise), std::ranges::max(sample_noise(params, 5, lattice)),
                  0.25);
      // No step at the edge: a hair to its west is a hair to its east.
      const Grid<float> west =
          sample_noise(params, seed, lattice_from({-1e-4, -1e-4}, {1, 60}, 10));
      const Grid<float> east = sample_noise(params, seed, lattice_from({1e-4, 1e-4}, {1, 60}, 10));
      for (int i = 0; i < west.size(); ++i) ASSERT_NEAR(west[i], east[i], 1e-3);
    }
  }
}

TEST(Wrapping, TheGroundOfEveryKindOfLandMeetsItself) {
  for (const char* name : {"default", "classic", "dunes", "mesa", "fjord", "volcano", "island",
                           "default@1", "canyon@2"}) {
    Recipe recipe = recipe_of(name, {"map.wrap=both", "map.grid=129", "seed=12"});
    recipe.map.size.y *= 0.71;
    const Region region = solved(recipe);
    for (const int axis : {0, 1}) EXPECT_LT(mismatch(region, axis), 0.02F) << name << " " << axis;
  }
}

TEST(Wrapping, StrokesRevisionsAndEditsCrossTheEdge) {
  const Recipe plain = small_world(
      {"map.wrap=both",
       R"(sketch=[{"kind": "lake", "points": [[3900, 1800], [4350, 1800], [4350, 2200], [3900, 2200]], "height": 90}])"});
  Recipe recipe = plain;
  apply_setting(describe(recipe),
                R"(revisions=[{"kind": "village", "points": [[10, 1250]], "name": "Seamton"},
      {"kind": "raise", "points": [[-60, -60], [80, 90]], "height": 30, "width": 300},
      {"kind": "biome", "points": [[1000, -200], [1400, -200], [1200, 300]], "biome": "desert"}])");
  apply_setting(
      describe(recipe),
      R"(edits=[{"kind": "lower", "points": [[4000, 700], [4300, 700]], "height": 20, "width": 150}])");
  const World before = generate(plain);
  const World world = generate(recipe);
  for (const int axis : {0, 1}) EXPECT_LT(mismatch(world.region, axis), 0.02F);

  const auto rise_at = [&](glm::dvec2 place) {
    return world.patch.ground->height_at(place) - before.patch.ground->height_at(place);
  };
  for (const glm::dvec2 corner : {glm::dvec2(20, 20), {4076, 4076}}) EXPECT_GT(rise_at(corner), 15);
  for (const double x : {4050.0, 100.0}) EXPECT_LT(rise_at({x, 700}), -10);
  EXPECT_EQ(rise_at({2300, 2000}), 0);
  for (const double x : {4000.0, 120.0})
    EXPECT_NEAR(world.region.terrain->still_water_at({x, 2000}), 90, 2);
  for (const double z : {30.0, 4000.0})
    EXPECT_GT(world.region.ground_source->climate->temperature_at({1200, z}, 100), 20);

  const Json villages = Json::parse(features_json(world.region, world.box()))["villages"];
  EXPECT_EQ(
      std::ranges::count_if(villages, [](const Json& one) { return one["name"] == "Seamton"; }), 1);
  for (const Tree& tree : world.region.woods->trees)
    ASSERT_TRUE(world.box().contains(on_map(tree.position)));
}

TEST(Wrapping, RiversRoadsFieldsAndForestsReachTheEdgeAndTheWorldIsSound) {
  std::map<std::string, int> crossing;
  for (const int seed : {21, 22, 23}) {
    const World world = generate(
        recipe_of("default", {"map.wrap=both", "map.grid=257", fmt::format("seed={}", seed)}));
    const Json features = Json::parse(features_json(world.region, world.box()));
    for (const auto& [kind, key] :
         {std::pair("rivers", "points"), {"roads", "points"}, {"fields", "outline"}}) {
      for (const Json& one : features[kind])
        crossing[kind] += int(std::ranges::any_of(one[key], [&](const Json& point) {
          return !world.box().contains(on_map(point_of(point)));
        }));
    }
    EXPECT_LE(std::ssize(features["castles"]), world.region.recipe.castles.count);
    const Field& canopy = world.region.woods->canopy;
    for (double z = 0; z < 4096; z += 16) {
      ASSERT_NEAR(canopy.at({-8, z}), canopy.at({4088, z}), 1e-3);
      crossing["forests"] += int(canopy.at({0, z}) > 0.5F);
    }
    EXPECT_THAT(find_faults(level_of(world)), testing::IsEmpty()) << seed;
  }
  for (const auto& [kind, count] : crossing) EXPECT_GT(count, 0) << kind;
}

TEST(Wrapping, TheLastColumnAndRowOfEveryRasterRepeatTheFirst) {
  const Scratch folder;
  ASSERT_EQ(shell(folder,
                  "comarca export --set map.wrap=both --set map.size=3000,2000 --set map.grid=129 "
                  "--resolution 500 "
                  "--only height,layers,water,masks,cover,biomes,fields,normal,colour -o out")
                .status,
            0);
  int rasters = 0;
  for (const fs::directory_entry& file : fs::directory_iterator(folder / "out")) {
    if (file.path().extension() != ".png") continue;
    const Grid<float> grey = first_channel_of(file.path());
    const int cols = grey.cols();
    const int rows = grey.rows();
    EXPECT_EQ(grey.crop(0, 0, 1, rows), grey.crop(cols - 1, 0, 1, rows)) << file.path();
    EXPECT_EQ(grey.crop(0, 0, cols, 1), grey.crop(0, rows - 1, cols, 1)) << file.path();
    ++rasters;
  }
  EXPECT_GT(rasters, 20);
}

TEST(Wrapping, ObjectsKeepTheirSpacingAcrossTheEdge) {
  const World world = generate(small_world(
      {"map.wrap=both", "map.size=700,500",
       R"(scatter=[{"name": "posts", "shape": "boulder", "density": 60, "spacing": 9}])"}));
  Job job;
  const std::vector<Object> objects =
      ObjectScatterer().objects_on(world.region, *world.patch.ground, job)[0];
  ASSERT_GT(objects.size(), 500U);
  for (std::size_t i = 0; i < objects.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k)
      ASSERT_GE(world.period().distance(on_map(objects[i].position), on_map(objects[k].position)),
                9 - 1e-9);
  }
}

TEST(Wrapping, TheClimateRunsFromPoleToPole) {
  const Region region = solved(small_world(
      {"map.wrap=x", "climate.poles=45", "climate.temperature=28", "climate.shadow=0"}));
  const Climate& climate = *region.ground_source->climate;
  EXPECT_NEAR(climate.temperature_at({900, 2048}, 0), 28, 2);
  for (const double z : {0.0, 4096.0}) EXPECT_NEAR(climate.temperature_at({900, z}, 0), -17, 2);
  EXPECT_GT(climate.rain_at({900, 2048}), 3 * climate.rain_at({900, 2048 + 4096 / 6.0}));
}

TEST(Wrapping, WhatCannotWrapIsRefused) {
  EXPECT_THAT(input_error([] { validate(recipe_of("endless", {"map.wrap=x"})); }),
              testing::HasSubstr("map.endless"));
  EXPECT_THAT(input_error([] {
                validate(small_world({"map.wrap=x", "map.size=4096,100"}));
              }),
              testing::HasSubstr("4 times"));
}

}  // namespace
}  // namespace comarca
