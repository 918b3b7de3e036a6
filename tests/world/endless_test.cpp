#include <gmock/gmock.h>

#include "export/export.h"
#include "support/helpers.h"
#include "support/landform.h"
#include "world/endless/endless_world.h"
#include "world/endless/stream.h"

namespace comarca::test {
namespace {

constexpr double side = 4096;

/// Regions have their borders at odd multiples of half a side.
bool is_on_a_border(glm::dvec3 point) {
  return std::abs(std::remainder(point.x, side)) > side / 2 - 0.01 ||
         std::abs(std::remainder(point.z, side)) > side / 2 - 0.01;
}

Recipe quick_endless(std::vector<std::string> settings = {}) {
  settings.insert(settings.begin(), {"map.grid=129", "trees.count=20000"});
  return recipe_of("endless", settings);
}

Patch patch_of(Generator& generator, const Recipe& recipe, const Lattice& lattice) {
  Job job;
  return generator.sample(generator.solve(recipe, lattice.grown(1).box(), Effort::full, job),
                          lattice, job);
}

TEST(Endless, OverlappingWindowsAgreeWhateverCameBefore) {
  for (const char* setting : {"seed=1", "forest.enabled=false", "erosion.enabled=false"}) {
    const Recipe recipe = quick_endless({setting});
    Generator wide;
    const Lattice lattice{16, 500, 400, -300, -200};
    const Patch whole = patch_of(wide, recipe, lattice);
    for (const glm::ivec4 r : {glm::ivec4(150, 40, 90, 300), {0, 310, 500, 40}}) {
      Generator travelled;
      patch_of(travelled, recipe, {16, 9, 9, 700, -900});
      const Lattice window = lattice.part(r.x, r.y, r.z, r.w);
      const Patch part = patch_of(travelled, recipe, window);
      SCOPED_TRACE(setting);
      EXPECT_TRUE(part.ground->height == whole.ground->height.crop(r.x, r.y, r.z, r.w));
      EXPECT_TRUE(part.ground->gradient == whole.ground->gradient.crop(r.x, r.y, r.z, r.w));
      EXPECT_TRUE(part.ground->water_depth == whole.ground->water_depth.crop(r.x, r.y, r.z, r.w));
      EXPECT_TRUE(*part.weights == whole.weights->crop(r.x, r.y, r.z, r.w));
      EXPECT_GT(part.trees->size(), 100);
      EXPECT_TRUE(*part.trees == stand_trees(*whole.trees, *part.ground, window.box()));
    }
  }
}

TEST(Endless, SeparateProcessesWriteTheSameTiles) {
  const Outcome outcome = shell(
      Scratch(),
      "e() { comarca export --preset endless --set map.grid=129 --resolution 257 "
      "--window -10003000,9999000,6000,3000 --tiles 2x1 \"$@\"; }; "
      "e -o one && e -o two --tile 1,0 --threads 1 && e -o two --tile 0,0 && diff -r one two");
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

/// Follows a river from one to the next. True if it reaches still water, or leaves `known`.
bool reaches_still_water(const DrainedTerrain& terrain, const River& river, const Box& known) {
  const glm::dvec3 mouth = river.points.back();
  if (mouth.y == terrain.sea_level || !known.contains(on_map(mouth))) return true;
  if (std::abs(terrain.still_water_at(on_map(mouth)) - mouth.y) < 0.5) return true;
  return std::ranges::any_of(terrain.rivers, [&](const River& next) {
    return &next != &river &&
           std::find(next.points.begin(), next.points.end() - 1, mouth) != next.points.end() - 1 &&
           reaches_still_water(terrain, next, known);
  });
}

void check_rivers(const Region& region, const Box& area) {
  Job job;
  const SampledGround ground = sample_ground(region, lattice_around(area, 16), job);
  int crossings = 0;
  glm::dvec2 perched(0);
  for (const River& river : region.terrain->rivers) {
    EXPECT_TRUE(
        std::ranges::is_sorted(river.points, std::greater<>(), [](glm::dvec3 p) { return p.y; }));
    EXPECT_TRUE(reaches_still_water(*region.terrain, river, area))
        << river.points.back().x << ", " << river.points.back().z;
    for (std::size_t i = 1; i < river.points.size(); ++i) {
      const glm::dvec2 place = on_map(river.points[i]);
      if (!area.contains(place)) continue;
      ASSERT_LT(glm::distance(place, on_map(river.points[i - 1])), 100);
      crossings +=
          glm::round(place / side) != glm::round(on_map(river.points[i - 1]) / side) ? 1 : 0;
      const bool flooded = region.terrain->still_water_at(place) > river.points[i].y - 1;
      perched +=
          glm::dvec2(!flooded && region.terrain->height.at(place) < river.points[i].y - 3, 1);
    }
  }
  EXPECT_GT(crossings, 40);
  EXPECT_LT(perched.x / perched.y, 0.005) << "of the rivers stand above their land";
  EXPECT_GT(std::ranges::count_if(ground.water_depth, [](float depth) { return depth < 0; }),
            0.4 * ground.height.size());
}

void check_roads(const Settlement& settlement, const Box& area) {
  std::map<std::array<double, 3>, std::set<std::pair<double, double>>> approaches;  // by crossing
  for (const Road& road : settlement.roads) {
    for (std::size_t i = 1; i < road.points.size(); ++i) {
      const glm::dvec3 step = road.points[i] - road.points[i - 1];
      ASSERT_LE(std::abs(step.y), 0.15 * glm::length(on_map(step)) + 1e-6);
    }
    for (const auto& [end, before] : {std::pair(road.points.front(), road.points[1]),
                                      {road.points.back(), road.points.rbegin()[1]}}) {
      if (is_on_a_border(end) && area.contains(on_map(end)))
        approaches[{end.x, end.y, end.z}].emplace(before.x, before.z);
    }
  }
  const auto crossed =
      std::ranges::count_if(approaches, [](const auto& entry) { return entry.second.size() == 2; });
  EXPECT_GT(crossed, 10);
  EXPECT_EQ(crossed, approaches.size()) << "every road to a border goes on beyond it";
}

TEST(Endless, RiversAndRoadsCrossFiveByFiveRegions) {
  const Box area = Box{{0, -2 * side}, {0, -2 * side}}.grown(2.5 * side - 1);
  for (const char* seed : {"seed=4", "seed=11", "seed=12", "seed=13"}) {
    SCOPED_TRACE(seed);
    Job job;
    const Region region =
        Generator().solve(recipe_of("endless", {seed, "map.grid=257"}), area, Effort::bare, job);
    check_rivers(region, area);
    check_roads(*region.settlement, area);
  }
}

/// The mean size of the second differences across the columns from `first` to `last`.
double roughness(const Grid<float>& height, int first, int last) {
  double sum = 0;
  for (int row = 0; row < height.rows(); ++row) {
    for (int col = first; col < last; ++col)
      sum += std::abs(height(col - 1, row) - 2 * height(col, row) + height(col + 1, row));
  }
  return sum / (last - first);
}

TEST(Endless, WindowsAcrossBordersAreRealLandNearAndFar) {
  glm::dvec2 border_and_beside(0);
  for (const auto& [seed, regions] : {std::pair("seed=21", glm::dvec2(0, -1)),
                                      {"seed=22", {1, -2}},
                                      {"seed=21", {-2444, 2444}},
                                      {"seed=23", {2444, -2444}}}) {
    Job job;
    const Lattice lattice = lattice_around({regions * side, (regions + 1.0) * side}, 8);
    const Region region =
        Generator().solve(recipe_of("endless", {seed}), lattice.box(), Effort::bare, job);
    const Grid<float> height = sample_ground(region, lattice, job).height;
    const Landform figures = measure_landform(height, region.terrain->sea_level);
    SCOPED_TRACE(testing::Message() << seed << " " << regions.x);
    EXPECT_LE(figures.trapped, 0.05);
    EXPECT_THAT(figures.concavity,
                testing::AllOf(testing::Ge(least_concavity), testing::Le(most_concavity)));
    EXPECT_LE(figures.straight, 0.02);
    border_and_beside +=
        glm::dvec2(roughness(height, 252, 261),
                   (roughness(height, 216, 240) + roughness(height, 273, 297)) / 2);
  }
  EXPECT_NEAR(border_and_beside.x / border_and_beside.y, 1, 0.15)
      << "a border is no crease and no blur";
}

TEST(Endless, RefusesWhatLiesPastItsLimits) {
  const Scratch folder;
  for (const auto& [arguments, advice] :
       {std::pair("--window 100000000,0,10,10", "outside the world"),
        {"--window 0,0,90000,10", "--tiles"},
        {"--set forest.passes=200", "forest.grid"}}) {
    const Outcome outcome =
        shell(folder, std::string("comarca export --preset endless -o x ") + arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, testing::HasSubstr(advice));
  }
}

TEST(Endless, ACacheOfTheEstimatedSizeHoldsAWindowsRegions) {
  const Box corner = Box{glm::dvec2(side / 2), glm::dvec2(side / 2)}.grown(50);
  for (const char* name : {"endless@2", "endless"}) {
    const Recipe recipe = recipe_of(name, {});
    const auto cache = std::make_shared<TileCache>(bytes_of_regions_under(recipe, corner.size()));
    Job job;
    Generator(cache).solve(recipe, corner, Effort::bare, job);
    EXPECT_TRUE(Generator(cache).is_quick(recipe, corner, Effort::bare, job)) << name;
  }
}

TEST(Stream, AShortMoveSolvesNoRegionAgainHoweverSmallTheCache) {
  const Recipe recipe = quick_endless();
  Stream stream(std::make_shared<TileCache>(4 << 20));
  const auto stages_to_reach = [&](glm::dvec2 focus) {
    Job job;
    while (stream.advance(recipe, focus, job)) {
    }
    return job.timings();
  };
  EXPECT_TRUE(stages_to_reach({0, 0}).contains("erosion"));
  const auto moved = stages_to_reach({512, 0});
  EXPECT_TRUE(moved.contains("stitching"));
  EXPECT_FALSE(moved.contains("erosion"));
}

TEST(Stream, ShowsTheHorizonFirstFollowsTheCameraAndKeepsTerrainThroughALayerEdit) {
  const Recipe recipe = quick_endless();
  Stream stream;
  Job job;
  for (const glm::dvec2 focus : {glm::dvec2(0), {-3500, 1700}}) {
    while (stream.advance(recipe, focus, job) || stream.refine_distance(recipe, job))
      EXPECT_TRUE(stream.world().box().grown(-20000).contains(focus));
    const World world = stream.world();
    EXPECT_EQ(world.around.size(), stream_views - 1);
    EXPECT_TRUE(world.patch.ground->lattice.box().grown(-1200).contains(focus));
    Generator other;
    EXPECT_TRUE(world.patch.ground->height ==
                patch_of(other, recipe, world.patch.ground->lattice).ground->height);
  }
  Job edit;
  EXPECT_TRUE(stream.advance(quick_endless({"layers.snow.height=0.3,1"}), {-3500, 1700}, edit));
  EXPECT_THAT(edit.timings(), testing::ElementsAre(testing::Key("layers")));
}

}  // namespace
}  // namespace comarca::test
