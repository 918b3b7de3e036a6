#include <numbers>

#include "app/process.h"
#include "noise/gullies.h"
#include "support/helpers.h"
#include "support/reference_noise.h"

namespace comarca {
namespace {

TEST(Noise, EveryKernelMatchesTheReferenceBitForBit) {
  Random random(1);
  for (int trial = 0; trial < 36; ++trial) {
    const NoiseParams params{NoiseType(trial % 2),
                             Fractal(trial / 2 % 3),
                             random.between(3, 400),
                             1 + random.below(12),
                             random.between(0, 1),
                             random.between(1, 4),
                             {random.between(-1e7, 1e7), random.between(-99, 99)},
                             trial / 6 % 2 * random.between(0, 2)};
    const Lattice lattice{random.between(0.1, 9), 3 + random.below(300), 9, random.below(999) - 500,
                          -4};
    const Grid<float> expected = make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
      return reference::noise(params, trial, lattice.at(col, row));
    });
    for (const std::string& target : available_simd()) {
      use_simd(target);
      EXPECT_TRUE(sample_noise(params, trial, lattice) == expected)
          << target << ", trial " << trial;
    }
  }
  use_simd("auto");
}

TEST(Gullies, RunDownTheSlopeSpareLevelGroundAndAgreeOnEveryTarget) {
  const Lattice lattice{1, 201, 201};
  const auto on_slope = [&](float south) {
    return sample_gullies({40, 5, lattice, {201, 201}, {201, 201, south}, {201, 201, 1}}).height;
  };
  const Grid<float> height = on_slope(0.6F);
  glm::vec2 roughness(0);
  for (int i = 0; i < 200 * 200; ++i) {
    roughness += glm::abs(gradient_at(height, i % 199 + 1, i / 199 % 199 + 1, 1));
  }
  EXPECT_GT(roughness.x, 1.2F * roughness.y);
  EXPECT_TRUE(on_slope(0) == Grid<float>(201, 201));
  for (const std::string& target : available_simd()) {
    use_simd(target);
    EXPECT_TRUE(on_slope(0.6F) == height) << target;
  }
  use_simd("auto");
}

TEST(Noise, AnOffsetPansAllOctavesTogether) {
  const Lattice lattice{2, 40, 40};
  const Grid<float> panned =
      sample_noise({.scale = 30, .offset = {10, -6}, .warp = 0.3}, 5, lattice);
  EXPECT_TRUE(panned == sample_noise({.scale = 30, .warp = 0.3}, 5, lattice.part(5, -3, 40, 40)));
}

TEST(Noise, HasTheSameDetailTenThousandKilometresOut) {
  const auto roughness = [](std::int64_t first) {
    const Grid<float> noise =
        sample_noise({.scale = 8, .octaves = 4}, 3, {0.125, 400, 400, first, -first});
    double sum = 0;
    for (int i = 1; i + 1 < noise.size(); ++i)
      sum += std::abs(noise[i - 1] - 2 * noise[i] + noise[i + 1]);
    return sum;
  };
  EXPECT_NEAR(roughness(80'000'000) / roughness(0), 1, 0.15);
}

TEST(BaseLand, SamplesOnTheNoiseLatticeStillHaveRelief) {
  const World world = generate(recipe_of("classic", {"noise.scale=1", "noise.normalise=fixed"}));
  const auto [lowest, highest] = std::ranges::minmax(world.patch.ground->height);
  EXPECT_GT(highest - lowest, 0.3 * world.region.recipe.map.relief);
}

TEST(BaseLand, StretchingReachesBothEndsOfTheRelief) {
  const auto [lowest, highest] =
      std::ranges::minmax(generate(recipe_of("classic", {"map.relief=600"})).patch.ground->height);
  EXPECT_EQ(lowest, 0);
  EXPECT_EQ(highest, 600);
}

TEST(BaseLand, TheFixedMappingDoesNotDependOnTheMapsSize) {
  const World large =
      generate(recipe_of("classic", {"noise.normalise=fixed", "noise.origin=corner"}));
  const World small = generate(recipe_of("classic", {"noise.normalise=fixed", "noise.origin=corner",
                                                     "map.size=64,32", "map.resolution=65"}));
  EXPECT_TRUE(small.patch.ground->height == large.patch.ground->height.crop(0, 0, 65, 33));
}

TEST(BaseLand, TheCurvePassesThroughItsPointsWithoutOvershoot) {
  const std::vector<glm::dvec2> points{{0.6, 0.9}, {0.2, 0.1}, {0.5, 0.1}};
  for (const glm::dvec2 point : points) EXPECT_NEAR(curve_at(points, point.x), point.y, 1e-12);
  for (int i = 0; i < 100; ++i)
    EXPECT_LE(curve_at(points, i / 100.0), curve_at(points, (i + 1) / 100.0) + 1e-12);
  EXPECT_NEAR(curve_at({}, 0.3), 0.3, 1e-12);
}

TEST(BaseLand, TerracesGatherHeightsOnTheirSteps) {
  const World world =
      generate(recipe_of("classic", {"shape.terraces=4", "shape.terrace_edge=1", "map.relief=4"}));
  const Grid<float>& height = world.patch.ground->height;
  EXPECT_GT(std::ranges::count_if(height, [](float h) { return h == std::round(h); }),
            0.9 * height.size());
}

TEST(BaseLand, AnIslandsRimIsAllSea) {
  const World world = generate(recipe_of("island", {"map.grid=129", "map.resolution=129"}));
  const Grid<float>& depth = world.patch.ground->water_depth;
  for (int i = 0; i < 129; ++i)
    EXPECT_GT(std::min({depth(i, 0), depth(0, i), depth(i, 128), depth(128, i)}), 0);
  EXPECT_LT(depth(64, 64), 0);
}

TEST(Math, StaysNearTheLibrary) {
  for (int i = -200; i < 200; ++i)
    EXPECT_NEAR(sin_turns(i / 97.0), std::sin(i / 97.0 * 2 * std::numbers::pi), 4e-6);
  for (int degrees = 0; degrees < 90; ++degrees)
    EXPECT_NEAR(degrees_of(grade_of(degrees)), degrees, 0.1);
  for (int i = 1; i < 999; ++i)
    EXPECT_NEAR(rough_log2(float(i) * 0.37F), std::log2(i * 0.37), 0.01);
}

}  // namespace
}  // namespace comarca
