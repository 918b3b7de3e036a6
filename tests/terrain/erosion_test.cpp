#include <thread>
#include "app/process.h"
#include "support/helpers.h"
#include "support/landform.h"
#include "terrain/erosion/slopes.h"

namespace comarca {
namespace {

double rms(const Grid<float>& a, const Grid<float>& b) {
  double sum = 0;
  for (int i = 0; i < a.size(); ++i) sum += square(a[i] - b[i]);
  return std::sqrt(sum / a.size());
}

TEST(Erosion, AConeDrainsOutward) {
  const World world =
      shaped([](glm::vec2 p) { return 0.9F - 0.6F * glm::length(p); }, {"water.rivers=0.8"});
  const glm::dvec2 middle = world.region.recipe.map.box().centre();
  ASSERT_GT(world.region.terrain->rivers.size(), 4);
  EXPECT_THAT(world.region.terrain->lakes, testing::IsEmpty());
  for (const River& river : world.region.terrain->rivers) {
    EXPECT_GT(glm::distance(on_map(river.points.back()), middle),
              glm::distance(on_map(river.points.front()), middle));
  }
}

TEST(Erosion, ATiltedPlaneDrainsDownItsSlopeAndGrowsNoRim) {
  const World world = shaped([](glm::vec2 p) { return 0.5F - 0.3F * p.x; });
  ASSERT_GT(world.region.terrain->rivers.size(), 2);
  for (const River& river : world.region.terrain->rivers)
    EXPECT_GT(river.points.back().x, river.points.front().x);
  const Grid<float>& height = world.patch.ground->height;
  const double relief = world.region.recipe.map.relief;
  const auto above_plane = [&](int col) {
    double sum = 0;
    for (int row = 0; row < 129; ++row) sum += height(col, row) / 129;
    return sum - relief * (0.8 - 0.3 * col / 64);
  };
  // Where water leaves at a fixed height, the land would stand up as a rim above the eroded slope.
  EXPECT_NEAR(above_plane(0), above_plane(4), 0.012 * relief);
  EXPECT_NEAR(above_plane(128), above_plane(124), 0.012 * relief);
  const auto valley_depth = [&](int col) {
    const auto [lowest, highest] = std::ranges::minmax(height.crop(col, 0, 1, 129));
    return highest - lowest;
  };
  EXPECT_GT(valley_depth(128), 0.4 * valley_depth(120)) << "valleys must run out over the edge";
}

TEST(Erosion, ABowlHoldsOneLakeAtTheHeightOfItsRim) {
  const auto bowl = [](glm::vec2 p) { return 0.5F - 0.6F * std::abs(glm::length(p) - 0.6F); };
  const World world = shaped(bowl, {"erosion.enabled=false", "water.lakes=1", "map.relief=100"});
  ASSERT_EQ(world.region.terrain->lakes.size(), 1);
  const Lake& lake = world.region.terrain->lakes.front();
  EXPECT_NEAR(lake.level, 50, 60.0 / 64 * std::sqrt(0.5));  // half a diagonal from the crest

  for (const glm::dvec2 shore : lake.outline)
    EXPECT_NEAR(glm::distance(shore, glm::dvec2(2048)), 0.6 * 2048, 40);
  EXPECT_THAT(shaped(bowl, {"erosion.enabled=false", "water.lakes=0"}).region.terrain->lakes,
              testing::IsEmpty());
}

TEST(Erosion, AFlatMapStaysNearlyFlat) {
  const World world = shaped([](glm::vec2) { return 0.4F; });
  const double relief = world.region.recipe.map.relief;
  for (const float height : world.patch.ground->height)
    ASSERT_NEAR(height, 0.4 * relief, 0.02 * relief);
}

TEST(Erosion, AMapUnderTheSeaHasNothingOnIt) {
  const World world = generate(small_world({"water.sea_level=1"}));
  EXPECT_GT(std::ranges::min(world.patch.ground->water_depth), 0);
  EXPECT_THAT(world.region.terrain->rivers, testing::IsEmpty());
  EXPECT_THAT(*world.patch.trees, testing::IsEmpty());
  EXPECT_THAT(
      notes_of(world),
      testing::ElementsAre(testing::HasSubstr("all water. Lower `water.sea_level`"),
                           testing::HasSubstr("0 of 3 caves"), testing::HasSubstr("0 of 1 arches"),
                           testing::HasSubstr("no dry, level site"),
                           testing::HasSubstr("8 of the 8 villages")));
}

TEST(Erosion, MeetsTheLandformFigures) {
  const auto between = [](double low, double high) {
    return testing::AllOf(testing::Ge(low), testing::Le(high));
  };
  for (const std::string name : {"default", "hills", "island", "alpine"}) {
    for (int seed = 9001; seed <= 9010; ++seed) {
      const World world = generate(
          recipe_of(name, {"seed=" + std::to_string(seed), "map.resolution=513"}), Effort::bare);
      const SampledGround& ground = *world.patch.ground;
      const Landform figures = measure_landform(ground.height, world.region.terrain->sea_level);
      const Hillsides slopes = measure_hillsides(ground, world.region.terrain->sea_level);
      SCOPED_TRACE(testing::Message() << name << " " << seed);
      EXPECT_LE(figures.trapped, 0.05);
      EXPECT_THAT(figures.concavity, between(least_concavity, most_concavity));
      EXPECT_LE(figures.straight, 0.02);
      EXPECT_THAT(slopes.comb, between(0.9, 2.4));
      EXPECT_LE(slopes.median, name == "alpine" ? 34 : 22);
      EXPECT_LE(slopes.ninetieth, name == "alpine" ? 50 : 42);
    }
  }
  const World combed = generate(recipe_of("alpine@1", {"map.resolution=513"}), Effort::bare);
  EXPECT_GT(measure_hillsides(*combed.patch.ground, no_water).comb, 3.5);
  const World noise = generate(recipe_of("classic"));
  EXPECT_GT(measure_landform(noise.patch.ground->height, no_water).trapped, 0.15);
}

TEST(Erosion, KeepsTheLargeFormsOfTheNoiseAndOfItsPreview) {
  const Recipe recipe = recipe_of("default", {"map.resolution=129"});
  const World world = generate(recipe);
  const Grid<float>& eroded = world.patch.ground->height;
  EXPECT_LT(rms(blurred(eroded, 8), blurred(world.region.base->sample(recipe.map.lattice_for(
                                                recipe.map.box(), recipe.map.resolution)),
                                            8)),
            0.03 * recipe.map.relief);
  EXPECT_LT(rms(eroded, generate(recipe, Effort::preview).patch.ground->height),
            0.02 * recipe.map.relief);
}

TEST(Erosion, EveryResolutionShowsTheSamePlace) {
  const World coarse = generate(recipe_of("default", {"map.resolution=257"}));
  for (const int step : {4, 16}) {
    const World fine = generate(
        recipe_of("default", {"map.resolution=" + std::to_string(256 * step + 1)}), Effort::bare);
    const Grid<float> common = make_grid(257, 257, [&](int col, int row) {
      return fine.patch.ground->height(step * col, step * row);
    });
    EXPECT_LT(rms(common, coarse.patch.ground->height), 0.01 * coarse.region.recipe.map.relief);
    EXPECT_TRUE(std::ranges::equal(fine.region.terrain->rivers, coarse.region.terrain->rivers, {},
                                   &River::points, &River::points));
  }
}

TEST(Erosion, GivesTheSameBytesOnAnyThreadCountAndInstructionSet) {
  const Recipe recipe = small_world({"map.resolution=385"});
  const World expected = generate(recipe);
  const auto check = [&] {
    const World world = generate(recipe);
    EXPECT_TRUE(world.patch.ground->height == expected.patch.ground->height);
    EXPECT_TRUE(*world.patch.weights == *expected.patch.weights);
    EXPECT_TRUE(*world.patch.trees == *expected.patch.trees);
  };
  for (const int threads : {1, 2, 7}) with_threads(threads, check);
  for (const std::string& target : available_simd()) {
    use_simd(target);
    check();
  }
  use_simd("auto");
}

TEST(Erosion, EachMethodStopsSoonAfterItIsCancelledMidway) {
  for (const char* method :
       {"erosion.method=fluvial", "erosion.method=steady_state", "erosion.method=incision"}) {
    const Recipe recipe = recipe_of("default", {"map.grid=2049", method});
    Job job;
    const std::jthread canceller([&] {
      while (job.progress().stage != "Eroding") std::this_thread::yield();
      job.cancel();
    });
    EXPECT_THROW(Generator().solve(recipe, recipe.map.box(), Effort::bare, job), Cancelled);
    EXPECT_EQ(job.progress().stage, "Eroding") << method;
    EXPECT_LT(job.progress().done, 0.5) << method;
  }
}

TEST(Erosion, PeaksReachAGreatReliefAndTheCoastStaysWhereItIs) {
  const auto peak_and_sea = [](const char* name, double relief) {
    const World world = generate(recipe_of(name, {"map.relief=" + std::to_string(relief),
                                                  "map.grid=257", "map.resolution=257"}),
                                 Effort::bare);
    const Grid<float>& height = world.patch.ground->height;
    const auto flooded = std::ranges::count_if(
        height, [&](float here) { return here < world.region.terrain->sea_level; });
    return std::tuple(std::ranges::max(height) / relief, double(flooded) / height.size(),
                      testing::PrintToString(notes_of(world)));
  };
  const double usual_sea = std::get<1>(peak_and_sea("default", 560));
  for (const double relief : {2000, 8000}) {
    const auto [peak, sea, notes] = peak_and_sea("default", relief);
    EXPECT_GT(peak, 0.7) << relief;
    EXPECT_NEAR(sea, usual_sea, 0.05) << relief;
    EXPECT_THAT(notes, testing::Not(testing::HasSubstr("steepen_above")));
    EXPECT_THAT(std::get<2>(peak_and_sea("default@2", relief)),
                testing::HasSubstr("Set `erosion.steepen_above`"));
  }
}

// These sliders change the base land that the streams compete on, so small valleys do move.
TEST(Erosion, HoldsStillInItsLargeFormsWhenASliderMovesTheStreams) {
  for (int seed = 7001; seed <= 7004; ++seed) {
    const auto heights_with = [&](const std::string& setting) {
      return generate(recipe_of("default", {"seed=" + std::to_string(seed), "map.resolution=257",
                                            "castles.count=0", "villages.count=0", setting}),
                      Effort::bare)
          .patch.ground->height;
    };
    const Grid<float> before = heights_with("erosion.enabled=true");
    for (const char* nudge : {"noise.scale=2727", "noise.persistence=0.4242",
                              "noise.lacunarity=2.02", "shape.coast=0.808"}) {
      const Grid<float> moves = map_grids(std::minus<>(), before, heights_with(nudge));
      const auto share_within = [&](double of_relief) {
        const double metres = of_relief * preset("default").map.relief;
        return double(std::ranges::count_if(moves,
                                            [&](float move) { return std::abs(move) < metres; })) /
               moves.size();
      };
      EXPECT_GE(share_within(0.005), 0.3) << seed << " " << nudge;
      EXPECT_GE(share_within(0.05), 0.85) << seed << " " << nudge;
    }
  }
}

TEST(Erosion, HoldsStillWhenASliderMovesByAHundredth) {
  constexpr int seeds = 8;
  const std::vector<std::string> nudges{"erosion.strength=0.606", "erosion.valley_size=707",
                                        "erosion.talus_angle=35.855", "water.sea_level=0.0808"};
  std::map<std::string, double> castles_kept;
  for (int seed = 7001; seed < 7001 + seeds; ++seed) {
    Generator generator;
    Job job;
    const auto world_with = [&](const std::string& setting) {
      return generator.generate(recipe_of("default", {"seed=" + std::to_string(seed), setting}),
                                Effort::bare, 257, job);
    };
    const World before = world_with("erosion.enabled=true");
    for (const std::string& nudge : nudges) {
      const World after = world_with(nudge);
      const Grid<float> moves =
          map_grids(std::minus<>(), before.patch.ground->height, after.patch.ground->height);
      const auto still = std::ranges::count_if(moves, [&](float move) {
        return std::abs(move) < 0.005 * before.region.recipe.map.relief;
      });
      EXPECT_GE(double(still) / moves.size(), 0.97) << seed << " " << nudge;
      for (const Castle& castle : before.region.settlement->castles) {
        const auto stays = [&](const Castle& now) {
          return glm::distance(now.position, castle.position) < 50;
        };
        castles_kept[nudge] +=
            std::ranges::any_of(after.region.settlement->castles, stays) ? 0.25 / seeds : 0;
      }
    }
  }
  EXPECT_THAT(castles_kept, testing::Each(testing::Pair(testing::_, testing::Ge(0.85))));
}

TEST(Slopes, RisingEvenlyFromAPointGivesACone) {
  Grid<float> start(101, 101, 1e6F);
  start(50, 50) = 0;
  const Grid<float> cone = limit_rise(start, 2);
  for (const glm::ivec2 cell : {glm::ivec2(90, 50), {20, 20}, {65, 12}, {11, 77}}) {
    const double distance = glm::distance(glm::dvec2(cell), glm::dvec2(50));
    EXPECT_NEAR(cone(cell.x, cell.y), 2 * distance, 0.02 * 2 * distance);
  }
}

}  // namespace
}  // namespace comarca
