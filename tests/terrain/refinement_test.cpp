#include "support/helpers.h"
#include "support/landform.h"
#include "terrain/geology/beds.h"
#include "terrain/hydrology/stream_tree.h"
#include "terrain/refine/rills.h"
#include "terrain/refine/spline.h"
#include "world/close_views.h"
#include "world/surroundings/horizon.h"

namespace comarca {
namespace {

Region solved(const Recipe& recipe, const Box& area) {
  Job job;
  return Generator().solve(recipe, area, Effort::bare, job);
}

SampledGround ground_on(const Region& region, const Lattice& lattice) {
  Job job;
  return sample_ground(region, lattice, job);
}

Warp no_warp(const Lattice& lattice) {
  return {{lattice.cols, lattice.rows}, {lattice.cols, lattice.rows}, 0};
}

/// A blur that is the same in every direction, which `smoothed` is only nearly.
Grid<float> gaussian(Grid<float> grid, double cells) {
  const int radius = int(4 * cells);
  std::vector<float> weights;
  for (int step = -radius; step <= radius; ++step)
    weights.push_back(float(std::exp(-square(step / cells) / 2)));
  const float total = std::reduce(weights.begin(), weights.end());
  for (int axis = 0; axis < 2; ++axis) {
    grid = make_grid(grid.rows(), grid.cols(), [&](int col, int row) {
      float sum = 0;
      for (int step = -radius; step <= radius; ++step)
        sum += weights[step + radius] * (grid.clamped(row + step, col) - grid(row, col));
      return grid(row, col) + sum / total;
    });
  }
  return grid;
}

/// The heights without all forms that are wider than about `cells`.
Grid<float> fine_forms(Grid<float> height, double cells) {
  for (int pass = 0; pass < 2; ++pass)
    height = map_grids(std::minus<>(), height, gaussian(height, cells));
  return height;
}

float median_size(const Grid<float>& forms) {
  std::vector<float> sizes;
  for (const float form : forms) sizes.push_back(std::abs(form));
  std::ranges::nth_element(sizes, sizes.begin() + std::ssize(sizes) / 2);
  return sizes[sizes.size() / 2];
}

/// How far creases keep to the grid's axes and diagonals, from 0 to 1.
double grid_bias(const Grid<float>& height) {
  constexpr int rim = 16;
  const Grid<float> forms = gaussian(fine_forms(height, 4), 1);
  glm::dvec2 sums(0);
  for (int row = rim; row < forms.rows() - rim; ++row) {
    for (int col = rim; col < forms.cols() - rim; ++col) {
      const auto at = [&](int east, int south) { return double(forms(col + east, row + south)); };
      const auto bend = [&](int east, int south) {
        return at(east, south) + at(-east, -south) - 2 * at(0, 0);
      };
      // These two stencils answer a short wave alike at any bearing.
      const double diagonals = bend(1, 1) - bend(1, -1);
      const double axes = (4 * (bend(1, 0) - bend(0, 1)) + (bend(2, 0) - bend(0, 2)) / 2) / 3;
      const double turn = std::atan2(diagonals, axes);
      sums += glm::dvec2(std::cos(2 * turn), std::cos(4 * turn));
    }
  }
  return glm::length(sums) / square(forms.cols() - 2 * rim);
}

TEST(Reaches, CutTheirCrossSectionAndNothingBeyondIt) {
  const Lattice lattice{0.5, 81, 81};
  Reaches reaches(lattice);
  reaches.add({{10, 20}, {30, 20}, {1, 2, 6}, {3, 2, 6}, 0});
  const Grid<float> depth = reaches.cut(lattice, no_warp(lattice));
  EXPECT_NEAR(depth(40, 40), 2, 1e-4) << "midway along the bed";
  EXPECT_NEAR(depth(40, 44), 2, 1e-4) << "at the bed's edge";
  EXPECT_NEAR(depth(40, 48), 1, 1e-4) << "halfway up the side";
  EXPECT_EQ(depth(40, 53), 0);
  EXPECT_EQ(depth(74, 40), 0);
}

TEST(Reaches, ThatAreNarrowerThanTheSamplesDoNotBreakIntoDots) {
  const Lattice lattice{4, 40, 40};
  Reaches reaches(lattice);
  reaches.add({{0, 20}, {160, 83}, {1, 0.2F, 0.6F}, {1, 0.2F, 0.6F}, 0});
  const Grid<float> depth = reaches.cut(lattice, no_warp(lattice));
  std::vector<float> deepest;
  deepest.reserve(lattice.cols);
  for (int col = 0; col < lattice.cols; ++col)
    deepest.push_back(std::ranges::max(depth.crop(col, 0, 1, lattice.rows)));
  EXPECT_GT(std::ranges::min(deepest), 0.5F * std::ranges::max(deepest));
}

TEST(Spline, KeepsAPlaneAndPassesNearItsSamples) {
  const Lattice coarse{8, 40, 40};
  const auto land = [](glm::dvec2 place) {
    return float(0.3 * place.x + 10 * sin_turns(place.y / 80));
  };
  const Field field{coarse,
                    make_grid(40, 40, [&](int col, int row) { return land(coarse.at(col, row)); })};
  const Lattice fine{1, 200, 200, 50, 50};
  const Grid<float> height = sample_spline(field, fine);
  for (int i = 0; i < height.size(); ++i) ASSERT_NEAR(height[i], land(fine.at_index(i)), 0.1);
}

TEST(StreamTree, RunsAslantOfTheGridWithoutItsSteps) {
  const Lattice lattice{1, 96, 96};
  const glm::vec2 down = direction(0.06);
  const Grid<float> valley = make_grid(96, 96, [&](int col, int row) {
    const glm::vec2 place = glm::vec2(col, row) - 48.0F;
    return 100 - 0.2F * glm::dot(place, down) + std::abs(glm::dot(place, perpendicular(down)));
  });
  Grid<float> filled = valley;
  const Mask outlets = find_outlets(valley, no_water);
  fill_to_drain(filled, outlets, make_flow_bias(lattice, 1), 1e-3F);
  Drainage drainage;
  drain(filled, outlets, make_flow_bias(lattice, 1), drainage);
  const StreamTree nodes = trace_streams(drainage, {96, 96, 1000});
  ASSERT_GT(nodes.size(), 60);
  for (const StreamNode& node : std::span(nodes).first(nodes.size() - 6).subspan(4))
    EXPECT_GT(glm::dot(glm::normalize(nodes[node.next].place - node.place), down), 0.95F);
}

TEST(Rills, RunDownAnEvenSlopeAtAnyBearingAndJoin) {
  const Lattice lattice{2, 200, 200};
  for (const double bearing : {0.0, 0.06, 0.125, 0.8}) {
    const glm::dvec2 down = direction(bearing);
    const Field slope{lattice, make_grid(200, 200, [&](int col, int row) {
                        return float(500 - 0.5 * glm::dot(lattice.at(col, row), down));
                      })};
    glm::dvec2 sum(0);
    std::set<std::pair<double, double>> starts;
    std::vector<glm::dvec2> ends;
    find_rills(slope, {200, 200, 1}, 7).for_each([&](const Reach& reach) {
      sum += reach.to - reach.from;
      starts.emplace(reach.from.x, reach.from.y);
      if (lattice.box().grown(-2.0 * rill_radius).contains(reach.to)) ends.push_back(reach.to);
    });
    ASSERT_GT(ends.size(), 1000);
    EXPECT_GT(glm::dot(glm::normalize(sum), down), 0.99) << bearing;
    const auto goes_on = [&](glm::dvec2 end) { return starts.contains({end.x, end.y}); };
    EXPECT_GT(double(std::ranges::count_if(ends, goes_on)), 0.9 * double(ends.size())) << bearing;
  }
}

TEST(Beds, MakeCliffsOfUnequalHeightAndNeverAnOverhang) {
  constexpr float step = 0.05F;
  const Grid<float> level =
      make_grid(20000, 1, [](int col, int /*row*/) { return step * float(col); });
  const Grid<float> rise = crop_out({3, 50, 0}, level, {20000, 1}).rise;
  std::vector<float> cliffs(20);
  for (int i = 1; i < level.size(); ++i) {
    const float climb = step + rise[i] - rise[i - 1];
    ASSERT_GT(climb, 0) << level[i];
    if (climb > 2 * step) cliffs[i / 1000] += climb;
  }
  std::ranges::sort(cliffs);
  EXPECT_GT(cliffs.back(), 4 * cliffs[10]);
}

TEST(Refinement, WindowsAgreeBitForBit) {
  const std::string pond =
      R"(revisions=[{"kind": "raise", "points": [[2048, 2048]], "height": 15, "width": 150}])";
  // In the endless world, four regions meet at the middle of the window.
  for (const Recipe& recipe :
       {recipe_of("default", {"map.grid=257", pond}), recipe_of("endless", {"map.grid=129"})}) {
    for (const double spacing : {0.5, 1.7}) {
      const Lattice whole = lattice_from(glm::dvec2(2048) - 150 * spacing, {300, 300}, spacing);
      const SampledGround all = ground_on(solved(recipe, whole.box()), whole);
      for (const glm::ivec4 part :
           {glm::ivec4(0, 0, 140, 131), {139, 77, 161, 223}, {203, 150, 1, 1}}) {
        const Lattice window = whole.part(part.x, part.y, part.z, part.w);
        const SampledGround some = ground_on(solved(recipe, window.grown(1).box()), window);
        EXPECT_TRUE(some.height == all.height.crop(part.x, part.y, part.z, part.w)) << spacing;
        EXPECT_TRUE(some.water_depth == all.water_depth.crop(part.x, part.y, part.z, part.w))
            << spacing;
      }
    }
  }
}

TEST(Refinement, EachHalvingFindsNewStreamsAndLeavesTheOldWhereTheyAre) {
  const Region region =
      solved(recipe_of("hills", {"erosion.roughness=0", "erosion.ledges=0", "erosion.detail=0.5",
                                 "castles.count=0", "villages.count=0"}),
             {});
  const Box area{{1800, 1800}, {2056, 2056}};
  for (const double spacing : {4.0, 2.0, 1.0}) {
    const Grid<float> coarse = ground_on(region, lattice_around(area, spacing)).height;
    const Grid<float> fine = ground_on(region, lattice_around(area, spacing / 2)).height;
    int deepened = 0;
    double squares = 0;
    for (int i = 0; i < coarse.size(); ++i) {
      const float change = fine(2 * coarse.cell(i).x, 2 * coarse.cell(i).y) - coarse[i];
      deepened += int(change < -0.005 * spacing);
      squares += square(change);
    }
    EXPECT_GT(deepened, coarse.size() / 20) << spacing;
    EXPECT_LT(std::sqrt(squares / coarse.size()), 0.05 * spacing) << spacing;
  }
}

TEST(Refinement, GroundAtAMetreIsRoughDrainsAndShowsNoGrid) {
  for (const std::string name : {"default", "hills", "realm", "glade"}) {
    const Region region =
        solved(recipe_of(name, {"seed=9001", "castles.count=0", "villages.count=0"}), {});
    Random random(1);
    int sound = 0;
    for (int dry = 0; dry < 10;) {
      const double room = region.recipe.map.side() - 500;
      const glm::dvec2 corner{random.between(0, room), random.between(0, room)};
      const SampledGround ground =
          ground_on(region, lattice_from(glm::round(corner), {500, 500}, 1));
      if (std::ranges::count_if(ground.water_depth, [](float depth) { return depth > 0; }) >
          ground.height.size() / 25)
        continue;
      ++dry;
      sound += int(median_size(fine_forms(ground.height, 2)) > 0.01F &&
                   grid_bias(ground.height) < 0.05 &&
                   measure_landform(ground.height, no_water).trapped < 0.05);
    }
    EXPECT_GE(sound, 8) << name;
  }
  const Region old = solved(recipe_of("hills@2", {"castles.count=0", "villages.count=0"}), {});
  EXPECT_GT(grid_bias(ground_on(old, lattice_from({1000, 1000}, {500, 500}, 1)).height), 0.05);
}

TEST(Refinement, BrooksHoldWaterBetweenGravelAndMudAndUnderNoCrop) {
  const Recipe recipe = recipe_of("glade");
  const World world = generate(recipe);
  Recipe without = recipe;
  without.water.brooks = 0;
  const SampledGround& ground = *world.patch.ground;
  const World dry = generate(without, Effort::bare);
  int brook = 0;
  int lined = 0;
  for (int i = 0; i < ground.height.size(); ++i) {
    if (ground.water_depth[i] <= 0 || dry.patch.ground->water_depth[i] > 0) continue;
    ++brook;
    lined += int(ground.deposits[i].gravel + ground.deposits[i].mud > 127);
    ASSERT_EQ(ground.crops[i].crop(), Crop::none);
  }
  EXPECT_GT(brook, 1000);
  EXPECT_GT(lined, 0.9 * brook);
  const auto is_wet = [&](const Tree& tree) {
    return bilinear(ground.water_depth, ground.lattice.cell_of(on_map(tree.position))) > 0;
  };
  EXPECT_LT(double(std::ranges::count_if(*world.patch.trees, is_wet)),
            0.0005 * double(world.patch.trees->size()));
}

TEST(CloseViews, ShowTheFinestGroundRoundAWalkerAtAnyResolution) {
  World world = generate(small_world({"map.resolution=65"}));
  const Focus walker{{1500, 1500}, 2};
  EXPECT_THAT(CloseViews::plan(world, {walker.place, 5000}).own, testing::IsEmpty());
  const ClosePlan lattices = CloseViews::plan(world, walker);
  Job job;
  CloseViews(std::make_shared<TileCache>()).add(world, lattices, job);
  EXPECT_EQ(world.ground_at(walker.place).lattice.spacing, 0.5);
  EXPECT_EQ(world.closer.back().patch.ground->lattice.box().size(), world.region.recipe.map.size);
  EXPECT_EQ(CloseViews::plan(world, {walker.place + 30.0, 2}), lattices)
      << "a few steps make no work";
  EXPECT_NE(CloseViews::plan(world, {walker.place + 300.0, 2}), lattices);
}

TEST(CloseViews, RefineTheSurroundingsWhereTheCameraNearsThem) {
  World world = generate(small_world());
  Job job;
  world.surroundings = Horizon().solve(world, job);
  EXPECT_THAT(CloseViews::plan(world, {world.box().centre(), 20000}).beyond, testing::IsEmpty());
  CloseViews(std::make_shared<TileCache>())
      .add(world, CloseViews::plan(world, {{5, 1500}, 2}), job);
  EXPECT_EQ(world.ground_at({-20, 1500}).lattice.spacing,
            world.ground_at({20, 1500}).lattice.spacing);
  EXPECT_GT(std::ranges::count_if(
                *world.surroundings.front().patch.trees,
                [&](const Tree& tree) { return !world.box().contains(on_map(tree.position)); }),
            100);
}

}  // namespace
}  // namespace comarca
