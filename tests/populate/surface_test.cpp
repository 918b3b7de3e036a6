#include <numeric>

#include "support/helpers.h"

namespace comarca {
namespace {

/// A ramp from 0 in the west to the whole relief in the east.
Recipe ramp(const std::vector<std::string>& settings) {
  Recipe recipe = recipe_of("classic", settings);
  set_heights(recipe, 257, 257, [](int col, int) { return float(col) / 256; });
  return recipe;
}

int layer_named(const World& world, const std::string& name) {
  const std::vector<Layer>& layers = world.region.recipe.layers;
  return int(std::ranges::find(layers, name, &Layer::name) - layers.begin());
}

TEST(Layers, AddUpTo255AndKeepSandLowAndSnowHigh) {
  const World world = generate(small_world({"map.resolution=300"}));
  const double relief = world.region.recipe.map.relief;
  const int sand = layer_named(world, "sand");
  const int snow = layer_named(world, "snow");
  glm::ivec2 seen(0);
  for (int i = 0; i < world.patch.weights->size(); ++i) {
    const Weights& weights = (*world.patch.weights)[i];
    const double height = world.patch.ground->height[i] / relief;
    ASSERT_EQ(std::accumulate(weights.begin(), weights.end(), 0), 255);
    ASSERT_TRUE(weights[sand] == 0 || height < 0.1);
    ASSERT_TRUE(weights[snow] == 0 || height > 0.4);
    seen += glm::ivec2(weights[sand] > 0, weights[snow] > 0);
  }
  EXPECT_GT(std::min(seen.x, seen.y), 100);
}

TEST(Layers, ClassicFadesLinearlyFromGrassToRock) {
  const World world = generate(ramp({}));
  for (int col = 0; col <= 256; ++col)
    EXPECT_NEAR((*world.patch.weights)(col, 9)[1], col * 255.0 / 256, 0.51);
}

TEST(Layers, TheFirstTakesWhatNoRuleCovers) {
  const World world = generate(
      ramp({"layers.grass.height=0,0.1", "layers.rock.height=0.9,1", "layers.rock.blend=0"}));
  EXPECT_EQ((*world.patch.weights)(128, 0), (Weights{255}));
}

TEST(Layers, ThreeEqualSharesGive85Each) {
  const World world = generate(ramp(
      {R"(layers=[{"name":"a"},{"name":"b","opacity":0.5},{"name":"c","opacity":0.333333}])"}));
  EXPECT_EQ((*world.patch.weights)(7, 7), (Weights{85, 85, 85}));
}

TEST(Layers, FollowTheSimulationsMasks) {
  const World world =
      generate(small_world({R"(layers=[{"name":"a"},{"name":"bed","flow":[0.6,1],"ragged":0}])"}));
  const Grid<std::uint8_t> flows = sample_field(*world.patch.ground, FieldId::flow);
  for (int i = 0; i < world.patch.weights->size(); ++i) {
    const float flow = from_byte(flows[i]);
    if (std::abs(flow - 0.6) < 0.08) continue;
    ASSERT_EQ((*world.patch.weights)[i][1], flow > 0.6 ? 255 : 0);
  }
}

TEST(Fields, AspectIsTheBearingDownhillAndARangeMaySpanNorth) {
  Recipe recipe =
      recipe_of("classic", {R"(layers=[{"name":"a"},{"name":"b","aspect":[-45,45],"ragged":0}])"});
  set_heights(recipe, 257, 257,
              [](int col, int row) { return 1 - glm::length(glm::vec2(col, row) - 128.0F) / 200; });
  const World cone = generate(recipe);
  const Grid<std::uint8_t> aspect = sample_field(*cone.patch.ground, FieldId::aspect);
  for (int bearing = 10; bearing < 360; bearing += 20) {
    const glm::ivec2 at = 128.5 + 100.0 * direction((bearing - 90) / 360.0);
    EXPECT_NEAR(360 * from_byte(aspect(at.x, at.y)), bearing, 2);
    const int off_north = std::min(bearing, 360 - bearing);
    if (std::abs(off_north - 45) <= 15) continue;  // in the fade
    EXPECT_EQ((*cone.patch.weights)(at.x, at.y)[1], off_north < 45 ? 255 : 0) << bearing;
  }
}

TEST(Patches, APlaneHasOneNormalInEveryChunk) {
  const World world = generate(ramp({"map.relief=128"}));
  Job job;
  for (const int left : {2, 66, 130}) {
    for (const glm::vec2 gradient :
         sample_ground(world.region, {1, 65, 65, left, 64}, job).gradient) {
      ASSERT_LT(glm::distance(normal_of(gradient), glm::vec3(-0.4472, 0.8944, 0)), 1e-4);
    }
  }
}

TEST(Patches, AgreeBitForBitWhereTheyOverlap) {
  const World world = generate(small_world({"map.resolution=700"}));
  const SampledGround& whole = *world.patch.ground;
  Random random(4);
  Job job;
  for (int trial = 0; trial < 12; ++trial) {
    const glm::ivec4 r{random.below(500), random.below(500), 1 + random.below(200),
                       1 + random.below(200)};
    const SampledGround part =
        sample_ground(world.region, whole.lattice.part(r.x, r.y, r.z, r.w), job);
    EXPECT_TRUE(part.height == whole.height.crop(r.x, r.y, r.z, r.w));
    EXPECT_TRUE(part.gradient == whole.gradient.crop(r.x, r.y, r.z, r.w));
    EXPECT_TRUE(part.water_depth == whole.water_depth.crop(r.x, r.y, r.z, r.w));
    EXPECT_TRUE(sample_weights(world.region, part) ==
                world.patch.weights->crop(r.x, r.y, r.z, r.w));
  }
}

TEST(Trees, StandOnTheDrawnTriangle) {
  SampledGround ground{{1, 2, 2}, Grid<float>(2, 2), {}, {}, {}};
  const auto height_at_middle = [&] {
    return stand_trees({{{0.5, 0, 0.5}, 1, 1, 0, 0}}, ground, ground.lattice.box())
        .front()
        .position.y;
  };
  ground.height(1, 1) = 10;
  EXPECT_EQ(height_at_middle(), 5);
  std::swap(ground.height(1, 1), ground.height(1, 0));
  EXPECT_EQ(height_at_middle(), 0);
}

TEST(Trees, RetreatAsTheSeaRises) {
  for (const int sea : {20, 60}) {
    const World world =
        generate(ramp({"map.relief=100", "trees.count=2000", "trees.min_height=0",
                       "shore.beaches=0", "water.sea_level=0." + std::to_string(sea)}));
    const Tree lowest =
        std::ranges::min(*world.patch.trees, {}, [](const Tree& tree) { return tree.position.y; });
    EXPECT_THAT(lowest.position.y, testing::AllOf(testing::Gt(sea), testing::Lt(sea + 2)));
  }
}

TEST(Trees, ClassicKeepsSomeOfFiftyAttemptsAboveItsLine) {
  const World world = generate(recipe_of("classic"));
  EXPECT_THAT(world.patch.trees->size(), testing::AllOf(testing::Gt(3), testing::Lt(50)));
  for (const Tree& tree : *world.patch.trees) {
    EXPECT_GE(tree.position.y, 0.6 * world.region.recipe.map.relief);
    EXPECT_NEAR(tree.width_scale, 1, 0.2);
    EXPECT_NEAR(tree.height_scale, 1, 0.2);
  }
}

TEST(Cover, GrowsOnGrassAndNeverInWaterOrOnRoads) {
  const World world = generate(
      small_world({"map.resolution=1025", "cover.flowers=0", "cover.biomes=0", "caves.count=0"}));
  const SampledGround& ground = *world.patch.ground;
  const Grid<CoverDensity> cover = sample_cover(world.region, ground, *world.patch.weights);
  for (int i = 0; i < cover.size(); ++i) {
    const bool barred = ground.water_depth[i] > 0 || glm::length(ground.to_road[i]) < 2 ||
                        ground.ways[i].yard > 127 || is_tilled(ground.crops[i].crop());
    ASSERT_EQ(cover[i][1], 0);
    ASSERT_TRUE(!barred || cover[i] == CoverDensity{});
    ASSERT_TRUE(barred || (*world.patch.weights)[i][0] < 200 ||
                glm::length(ground.to_road[i]) < 3 || cover[i][0] > 30);
  }
}

}  // namespace
}  // namespace comarca
