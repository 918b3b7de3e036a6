// Known answers for each process that works on the land after the streams.
#include <fmt/format.h>
#include <numeric>

#include "populate/ground/field_catalogue.h"
#include "support/helpers.h"
#include "terrain/landforms/glaciers.h"
#include "world/solve.h"

namespace comarca {
namespace {

float slope_at(const SampledGround& ground, int cell) {
  return degrees_of(glm::length(ground.gradient[cell]));
}

/// The share of the samples for which `holds(index)`.
double share_where(const SampledGround& ground, const std::function<bool(int)>& holds) {
  int count = 0;
  for (int i = 0; i < ground.height.size(); ++i) count += holds(i) ? 1 : 0;
  return double(count) / ground.height.size();
}

TEST(Glaciers, WidenAVIntoAU) {
  const Lattice lattice = lattice_over({{0, 0}, {4096, 4096}}, 257);
  const Domain domain{lattice,       lattice.spacing, lattice.box(),
                      lattice.box(), lattice.box(),   glm::dvec2(4096)};
  const Field valley{lattice, make_grid(257, 257, [](int col, int row) {
                       return 700 - float(row) + 5.0F * float(std::abs(col - 128));
                     })};
  const Field trough =
      carve_troughs({.strength = 0.8}, 1, 1400, no_water, domain, {}, {valley, {lattice}}).height;
  // The width at a quarter of a depth, against that at the whole: 1/4 for a V and 1/2 for a
  // parabola.
  const auto flatness = [](const Field& height) {
    const std::span<const float> section = height.values.row(150);
    const auto width = [&](float depth) {
      return double(std::ranges::count_if(
          section, [&](float here) { return here < std::ranges::min(section) + depth; }));
    };
    return width(40) / width(160);
  };
  EXPECT_NEAR(flatness(valley), 0.25, 0.02);
  EXPECT_GT(flatness(trough), 0.42);
  EXPECT_LT(trough.values(128, 150), valley.values(128, 150) - 100);
}

TEST(Dunes, AreGentleToWindwardAndSlipAtTheAngleOfRepose) {
  for (const double wind : {270.0, 20.0}) {
    const World world = shaped([](glm::vec2) { return 0.3F; },
                               {"dunes.cover=1", "water.rivers=0", "erosion.enabled=false",
                                "map.resolution=1537", fmt::format("climate.wind={}", wind)});
    const SampledGround& ground = *world.patch.ground;
    const glm::vec2 downwind = wind == 270 ? glm::vec2(1, 0) : glm::vec2(-0.34, 0.94);
    const auto lee = [&](int i) { return glm::dot(ground.gradient[i], downwind) < 0; };
    EXPECT_LT(share_where(ground, lee), 0.38);
    EXPECT_LT(share_where(ground, [&](int i) { return !lee(i) && slope_at(ground, i) > 28; }),
              0.005);
    EXPECT_GT(share_where(ground,
                          [&](int i) { return lee(i) && std::abs(slope_at(ground, i) - 33) < 2; }),
              0.08);
    EXPECT_LT(share_where(ground, [&](int i) { return slope_at(ground, i) > 38; }), 0.01);
  }
}

TEST(Mesas, HaveFlatTopsCliffsAndScree) {
  for (const char* seed : {"seed=301", "seed=302", "seed=303"}) {
    const World world =
        generate(recipe_of("mesa", {seed, "map.resolution=513", "mesas.dip=0", "erosion.detail=0",
                                    "erosion.roughness=0", "erosion.ledges=0", "erosion.strata=0"}),
                 Effort::bare);
    const SampledGround& ground = *world.patch.ground;
    const MesaParams& mesas = world.region.recipe.mesas;
    const double top = mesas.level * world.region.recipe.map.relief + mesas.height;
    const Grid<std::uint8_t> scree = sample_field(ground, FieldId::scree);
    EXPECT_GT(share_where(ground,
                          [&](int i) {
                            return std::abs(ground.height[i] - top) < 0.5 &&
                                   slope_at(ground, i) < 1;
                          }),
              0.1)
        << seed;
    EXPECT_GT(share_where(ground, [&](int i) { return slope_at(ground, i) > 55; }), 0.03) << seed;
    EXPECT_GT(
        share_where(ground, [&](int i) { return scree[i] > 200 && slope_at(ground, i) < 40; }), 0.1)
        << seed;
  }
}

TEST(Volcanoes, AreConcaveConesWithDryCratersAndLava) {
  const World world =
      generate(recipe_of("volcano", {"seed=304", "map.resolution=513", "volcanoes.history=0"}),
               Effort::bare);
  const Recipe& recipe = world.region.recipe;
  const SampledGround& ground = *world.patch.ground;
  const Volcano volcano =
      VolcanoField{recipe.volcanoes, 304, recipe.map.relief, recipe.map.size, recipe.map.box()}
          .near(recipe.map.box())
          .at(0);
  const auto ring = [&](double radius) {
    double sum = 0;
    for (int i = 0; i < 64; ++i)
      sum += ground.height_at(volcano.centre + direction(i / 64.0) * radius) / 64;
    return sum;
  };
  EXPECT_NEAR(ring(volcano.crater_radius), volcano.summit, 0.05 * recipe.map.relief);
  EXPECT_LT(ring(0), ring(volcano.crater_radius) - 50);
  EXPECT_EQ(world.region.terrain->still_water_at(volcano.centre), world.region.terrain->sea_level);
  EXPECT_GT(ring(300) - ring(700), 1.5 * (ring(900) - ring(1300)));
  const Grid<std::uint8_t> lava = sample_field(ground, FieldId::lava);
  EXPECT_GT(share_where(ground, [&](int i) { return lava[i] > 128; }), 0.01);
}

TEST(Volcanoes, WithAHistoryAreLopsidedAndHaveANotchedRim) {
  const auto unevenness = [](const char* history, double crater_radii) {
    const World world = generate(
        recipe_of("volcano", {"seed=304", "map.resolution=513", "volcanoes.age=0", history}),
        Effort::bare);
    const Recipe& recipe = world.region.recipe;
    const Volcano volcano = volcanoes_of(recipe).near(recipe.map.box()).at(0);
    std::vector<float> ring(64);
    for (int i = 0; i < 64; ++i)
      ring[i] = world.patch.ground->height_at(
          volcano.centre + direction(i / 64.0) * (crater_radii * volcano.crater_radius));
    EXPECT_LT(world.patch.ground->height_at(volcano.centre), volcano.summit - 50)
        << "it has a crater";
    return std::ranges::max(ring) - std::ranges::min(ring);
  };
  for (const double crater_radii : {1.0, 3.0})
    EXPECT_GT(unevenness("volcanoes.history=1", crater_radii),
              1.5 * unevenness("volcanoes.history=0", crater_radii))
        << crater_radii;
}

TEST(Mesas, ThatDipHaveTopsAtManyHeights) {
  const auto span_of_tops = [](const char* dip) {
    const World world =
        generate(recipe_of("mesa", {"map.grid=257", "map.resolution=257", dip}), Effort::bare);
    const SampledGround& ground = *world.patch.ground;
    std::vector<float> tops;
    for (int i = 0; i < ground.height.size(); ++i) {
      if (ground.height[i] > 180 && slope_at(ground, i) < 6) tops.push_back(ground.height[i]);
    }
    std::ranges::sort(tops);
    return tops.at(tops.size() * 9 / 10) - tops.at(tops.size() / 10);
  };
  EXPECT_LT(span_of_tops("mesas.dip=0"), 8);
  EXPECT_GT(span_of_tops("mesas.dip=0.8"), 25);
}

TEST(Shores, HeadlandsHaveCliffsAndBaysBeaches) {
  // The coast runs from west to east, with a headland in the middle and a bay on either side.
  const auto coast = [](glm::vec2 p) {
    return 0.2F + 0.5F * (0.22F * float(sin_turns(2 * p.x + 0.25)) - p.y) *
                      (0.5F + 0.35F * float(sin_turns(2 * p.x + 0.25)));
  };
  const World world =
      shaped(coast, {"map.resolution=513", "map.grid=513", "map.relief=900", "water.sea_level=0.2",
                     "erosion.strength=0", "water.rivers=0"});
  const SampledGround& ground = *world.patch.ground;
  const Grid<std::uint8_t> beach = sample_field(ground, FieldId::beach);
  const auto shore = [&](int col) {
    int row = 0;
    while (ground.water_depth(col, row + 1) < 0) ++row;
    return beach.index(col, row);
  };
  EXPECT_GT(slope_at(ground, shore(256)), 35);
  EXPECT_LT(beach[shore(256)], 20);
  EXPECT_LT(slope_at(ground, shore(192)), 5);
  EXPECT_GT(beach[shore(192)], 200);
}

TEST(Lakes, DrownBranchingValleys) {
  std::vector<double> developments;  // the shore's length, against that of a round lake as large
  for (int seed = 311; seed < 319; ++seed) {
    const World world = generate(recipe_of("default", {"seed=" + std::to_string(seed),
                                                       "map.resolution=9", "castles.count=0"}),
                                 Effort::bare);
    const Lake& lake = world.region.terrain->lakes.at(0);
    developments.push_back(distances_along(lake.outline).back() /
                           std::sqrt(4 * 3.1416 * lake.area));
  }
  EXPECT_GT(std::reduce(developments.begin(), developments.end()) / 8, 1.8);
}

TEST(Landforms, MixInAnEndlessWorldWhoseWindowsAgreeAndWhoseRiversKeepTheirBeds) {
  const Recipe recipe =
      recipe_of("endless",
                {"map.grid=129", "volcanoes.count=1", "volcanoes.width=2500",
                 "glaciers.strength=0.6", "mesas.height=80", "mesas.level=0.5", "dunes.cover=0.3"});
  Job job;
  const auto ground_of = [&](const Lattice& lattice) {
    const Region region = Generator().solve(recipe, lattice.box(), Effort::bare, job);
    return std::pair(region, sample_ground(region, lattice, job));
  };
  const Lattice lattice = lattice_around({{0, -4000}, {4000, 0}}, 16);
  const auto [region, whole] = ground_of(lattice);
  const SampledGround part = ground_of(lattice.part(100, 90, 60, 60)).second;
  EXPECT_TRUE(whole.height.crop(100, 90, 60, 60) == part.height);
  EXPECT_TRUE(sample_biomes(whole).crop(100, 90, 60, 60) == sample_biomes(part));
  int points = 0;
  int in_the_air = 0;
  for (const River& river : region.terrain->rivers) {
    for (const glm::dvec3 point : river.points) {
      if (!lattice.box().contains(on_map(point)) ||
          region.terrain->still_water_at(on_map(point)) > point.y - 1)
        continue;
      ++points;
      in_the_air += point.y > whole.height_at(on_map(point)) + 5 ? 1 : 0;
    }
  }
  ASSERT_GT(points, 100);
  EXPECT_LT(in_the_air, points / 50);
}

}  // namespace

}  // namespace comarca
