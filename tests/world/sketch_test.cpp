#include <fmt/format.h>

#include "analysis/sketch_notes.h"
#include "export/export.h"
#include "support/helpers.h"
#include "support/landform.h"

namespace comarca {
namespace {

using testing::HasSubstr;

Recipe example(const std::vector<std::string>& settings) {
  Recipe recipe = read_recipe(COMARCA_SOURCE "/docs/examples/valley.json").recipe;
  recipe.edits = {};
  recipe.map.resolution = 513;
  for (const std::string& setting : settings) apply_setting(recipe, setting);
  prepare(recipe);
  return recipe;
}

/// Strokes at fixed places need to know where the mountains and the sea are.
std::vector<std::string> with_sea_in_the_south(std::vector<std::string> settings) {
  settings.insert(settings.begin(), {"shape.coast_side=south", "shape.gulfs=0", "shape.ranges=0"});
  return settings;
}

/// The share of the samples inside an outline for which `holds(col, row)`.
double share_inside(const Stroke& outline, const Lattice& lattice,
                    const std::function<bool(int, int)>& holds) {
  glm::dvec2 counts(0);
  lattice.for_each_in(bounds_of(outline.points), [&](int col, int row) {
    if (outline.nearest(lattice.at(col, row)).distance < 0)
      counts += glm::dvec2(holds(col, row), 1);
  });
  return counts.x / counts.y;
}

/// The lowest and highest ground within `reach`.
Range ground_near(const SampledGround& ground, glm::dvec2 place, double reach) {
  Range range{1e9, -1e9};
  ground.lattice.for_each_in(Box{place, place}.grown(reach), [&](int col, int row) {
    if (glm::distance(ground.lattice.at(col, row), place) > reach) return;
    range = {std::min<double>(range.low, ground.height(col, row)),
             std::max<double>(range.high, ground.height(col, row))};
  });
  return range;
}

template <class Course>
double distance_to_any(const std::vector<Course>& courses, glm::dvec2 place) {
  double least = 1e9;
  for (const Course& course : courses) least = std::min(least, distance_to(course.points, place));
  return least;
}

void expect_areas_kept(const Stroke& stroke, const World& world) {
  const SampledGround& ground = *world.patch.ground;
  const DrainedTerrain& terrain = *world.region.terrain;
  const auto share = [&](const std::function<bool(int, int)>& holds) {
    return share_inside(stroke, ground.lattice, holds);
  };
  if (stroke.kind == StrokeKind::plain) {
    EXPECT_GE(share([&](int c, int r) {
                return ground.water_depth(c, r) <= 0 &&
                       std::abs(ground.height(c, r) - stroke.heights[0]) <= 5;
              }),
              0.9);
  } else if (stroke.kind == StrokeKind::lake) {
    EXPECT_GE(share([&](int c, int r) { return ground.water_depth(c, r) > 0; }), 0.85);
    EXPECT_THAT(terrain.lakes, testing::Contains(testing::Field(
                                   &Lake::level, testing::DoubleNear(stroke.heights[0], 2))));
  } else if (stroke.kind == StrokeKind::sea) {
    EXPECT_GE(share([&](int c, int r) { return ground.height(c, r) < terrain.sea_level; }), 0.9);
  }
}

/// A ridge need not stand where `gorge` cuts it.
void expect_lines_kept(const Stroke& stroke, const Stroke& gorge, const World& world) {
  const SampledGround& ground = *world.patch.ground;
  const DrainedTerrain& terrain = *world.region.terrain;
  const Path places = stroke.points.size() > 1 ? respaced(stroke.points, 40) : stroke.points;
  if (stroke.kind == StrokeKind::road) {
    for (const glm::dvec2 point : stroke.points) {
      // A road that is drawn to a castle's ground ends in that castle's middle.
      glm::dvec2 wanted = point;
      for (const Castle& castle : world.region.settlement->castles) {
        if (glm::distance(on_map(castle.position), point) < plateau_radii * castle.radius)
          wanted = on_map(castle.position);
      }
      EXPECT_LE(distance_to_any(world.region.settlement->roads, wanted), 30);
    }
  } else if (stroke.kind == StrokeKind::river) {
    const auto is_watered = [&](glm::dvec2 at) {
      return distance_to_any(terrain.rivers, at) < 60 ||
             terrain.still_water_at(at) > ground.height_at(at);
    };
    EXPECT_GE(double(std::ranges::count_if(places, is_watered)), 0.9 * double(places.size()));
  } else if (info_of(stroke.kind).has_width) {
    for (const glm::dvec2 place : places) {
      if (gorge.nearest(place).distance < 370) continue;
      const Range near = ground_near(ground, place, stroke.width / 4);
      ASSERT_NEAR(stroke.kind == StrokeKind::valley ? near.low : near.high,
                  stroke.height_at(stroke.nearest(place)), world.region.recipe.map.relief / 10);
    }
  }
}

void expect_promises_kept(const World& world) {
  const Strokes& sketch = world.region.recipe.sketch;
  for (int i = 0; i < sketch.size(); ++i) {
    SCOPED_TRACE(sketch[i].title(i));
    expect_areas_kept(sketch[i], world);
    expect_lines_kept(sketch[i], sketch[6], world);
  }
  for (const River& river : world.region.terrain->rivers) {
    EXPECT_TRUE(std::ranges::is_sorted(river.points, std::greater<>(),
                                       [](glm::dvec3 point) { return point.y; }));
  }
}

TEST(Sketch, EverySeedKeepsEveryPromise) {
  for (int seed = 601; seed <= 610; ++seed) {
    SCOPED_TRACE(seed);
    const World world = generate(example({"seed=" + std::to_string(seed)}), Effort::bare);
    expect_promises_kept(world);
    // Under some seeds a part of the valley's line lies in lowland.
    EXPECT_THAT(unmet_strokes(world.region),
                testing::Each(HasSubstr("(valley) is above the ground")));
    EXPECT_LT(measure_hillsides(*world.patch.ground, world.region.terrain->sea_level).comb, 2.4);
  }
}

TEST(Sketch, HoldsWithoutErosionAndWithTheOlderMethod) {
  for (const char* setting : {"erosion.enabled=false", "erosion.method=incision"}) {
    SCOPED_TRACE(setting);
    expect_promises_kept(generate(example({setting}), Effort::bare));
  }
}

TEST(Sketch, HoldsAcrossTheBordersOfAnEndlessWorldWhoseWindowsAgree) {
  Recipe recipe = example({"map.endless=true", "map.grid=257", "seed=611", R"(edits=[
      {"kind": "ramp", "points": [[900, 2100], [3900, 2200]], "width": 150},
      {"kind": "smooth", "points": [[1900, 1900], [2300, 2300]], "width": 300},
      {"kind": "plant", "points": [[2048, 2048]], "width": 200}])"});
  const Lattice lattice = recipe.map.lattice_for(recipe.map.box(), recipe.map.resolution);
  const auto patch_of = [&](const Lattice& part) {
    Job job;
    Generator generator;
    return generator.sample(generator.solve(recipe, part.box(), Effort::full, job), part, job);
  };
  const Patch whole = patch_of(lattice);
  const Patch part = patch_of(lattice.part(240, 240, 40, 40));
  EXPECT_TRUE(whole.ground->height.crop(240, 240, 40, 40) == part.ground->height);
  ASSERT_GT(part.trees->size(), 100);
  EXPECT_TRUE(stand_trees(*whole.trees, *part.ground, part.ground->lattice.box()) == *part.trees);

  recipe.edits = {};
  expect_promises_kept(generate(recipe, Effort::bare));
}

TEST(Sketch, ALoneLakeGetsAnOutlet) {
  const World world = generate(small_world(
      {R"(sketch=[{"kind": "lake", "points": [[1500, 900], [2000, 900], [1800, 1400]], "height": 200}])"}));
  const auto leaves = [](const River& river) {
    return std::abs(river.points.front().y - 200) < 1 && river.points.back().y < 190 &&
           glm::distance(on_map(river.points.front()), glm::dvec2(1770, 1070)) < 500;
  };
  EXPECT_TRUE(std::ranges::any_of(world.region.terrain->rivers, leaves));
}

TEST(Sketch, WhatCannotBeMetGetsANoteThatNamesTheStroke) {
  const World world = generate(small_world({"water.sea_level=0", R"(sketch=[
      {"kind": "ridge", "name": "too high", "points": [[900, 900]], "height": 3000, "width": 900},
      {"kind": "sea", "points": [[3000, 3000], [3500, 3000], [3500, 3500]]}])"}));
  EXPECT_THAT(unmet_strokes(world.region),
              testing::ElementsAre(
                  testing::AllOf(HasSubstr("sketch.0 (ridge 'too high')"), HasSubstr("map.relief")),
                  testing::AllOf(HasSubstr("sketch.1 (sea)"), HasSubstr("sea_level"))));
}

TEST(Sketch, ARiverDrawnFromItsMouthIsTurnedRound) {
  const World world = generate(small_world(with_sea_in_the_south(
      {R"(sketch=[{"kind": "river", "points": [[2400, 4000], [600, 500]]}])"})));
  EXPECT_THAT(unmet_strokes(world.region),
              testing::ElementsAre(HasSubstr("sketch.0 (river) begins in the sea")));
  EXPECT_GT(world.patch.ground->height_at({600, 500}), world.region.terrain->sea_level + 50);
}

World sketched(int seed, const std::string& strokes) {
  return generate(
      recipe_of("default", with_sea_in_the_south({fmt::format("seed={}", seed), "map.grid=257",
                                                  "map.resolution=257", "castles.count=0",
                                                  "villages.count=0", "sketch=[" + strokes + "]"})),
      Effort::bare);
}

/// A stroke whose outline goes `turns` times round a circle. `keys` holds its other keys.
std::string circle(const std::string& keys, glm::dvec2 centre, double radius,
                   const std::vector<double>& turns = {1}) {
  constexpr int corners = 12;
  std::string points;
  for (const double turn : turns) {
    for (int i = 0; i < corners; ++i) {
      const double angle = turn * i / corners;
      points += fmt::format("{}[{}, {}]", points.empty() ? "" : ",",
                            centre.x + radius * sin_turns(angle + 0.25),
                            centre.y + radius * sin_turns(angle));
    }
  }
  return fmt::format(R"({{{}, "points": [{}]}})", keys, points);
}

/// Metres of the longest step, between gentler ground, that follows one row or column of samples.
double longest_straight_cliff(const SampledGround& ground) {
  int longest = 0;
  for (const Grid<float>& height : {ground.height, transposed(ground.height)}) {
    for (int row = 3; row + 2 < height.rows(); ++row) {
      for (int col = 0, run = 0; col < height.cols(); ++col) {
        const auto step = [&](int at) { return std::abs(height(col, at) - height(col, at - 1)); };
        const bool is_cliff = step(row) > ground.lattice.spacing &&
                              step(row) > 2 * std::max(step(row - 2), step(row + 2));
        run = is_cliff ? run + 1 : 0;
        longest = std::max(longest, run);
      }
    }
  }
  return longest * ground.lattice.spacing;
}

/// The greatest height of a sketched river above the ground 40 m to one side of it.
double highest_embankment(const World& world) {
  double highest = 0;
  for (const River& river : world.region.terrain->rivers) {
    const Path course = on_map(river.points);
    for (int i = 0; i < std::ssize(course) && river.role == River::Role::drawn; ++i) {
      for (const double aside : {-40.0, 40.0}) {
        const glm::dvec2 place = course[i] + aside * perpendicular(heading_at(course, i));
        const double ground = std::max(world.region.terrain->height.at(place),
                                       world.region.terrain->still_water_at(place));
        highest = std::max(highest, river.points[i].y - ground);
      }
    }
  }
  return highest;
}

TEST(Sketch, AHighLakeOrPlainLeavesNoCliffAndSparesTheFarMountains) {
  const World before = sketched(1, "");
  for (const char* keys :
       {R"("kind": "lake", "height": 418)", R"("kind": "plain", "height": 418)"}) {
    SCOPED_TRACE(keys);
    const World world = sketched(1, circle(keys, {924, 624}, 170));
    EXPECT_THAT(unmet_strokes(world.region), testing::IsEmpty());
    EXPECT_LT(longest_straight_cliff(*world.patch.ground), 300);
    // The valleys 700 m away are not filled.
    const auto lowest = [](const World& one) {
      return ground_near(*one.patch.ground, {1500, 1000}, 150).low;
    };
    EXPECT_NEAR(lowest(world), lowest(before), 60);
  }
}

TEST(Sketch, ALakeOnAPeakHoldsItsWater) {
  const World world =
      sketched(1, R"({"kind": "ridge", "points": [[2000, 2000]], "height": 550, "width": 1200},)" +
                      circle(R"("kind": "lake", "height": 540)", {2000, 2000}, 200));
  EXPECT_NEAR(world.region.terrain->still_water_at({2000, 2000}), 540, 2);
  EXPECT_LT(longest_straight_cliff(*world.patch.ground), 300);
}

TEST(Sketch, ARiverRunsDownhillWhicheverWayItIsDrawn) {
  const World up =
      sketched(1, R"({"kind": "river", "points": [[2000, 3000], [2000, 2500], [1500, 500]]})");
  const World down =
      sketched(1, R"({"kind": "river", "points": [[1500, 500], [2000, 2500], [2000, 3000]]})");
  EXPECT_TRUE(up.patch.ground->height == down.patch.ground->height);
  EXPECT_GT(up.patch.ground->height_at({1500, 500}), 150);
  EXPECT_THAT(unmet_strokes(up.region), testing::ElementsAre(HasSubstr("drawn uphill")));
  EXPECT_THAT(unmet_strokes(down.region), testing::IsEmpty());
}

TEST(Sketch, RiversThatCrossOpposeOrLoopStandOnNoEmbankment) {
  for (const char* strokes :
       {R"({"kind": "river", "points": [[1000, 2000], [3000, 2000]]},
           {"kind": "river", "points": [[3000, 2030], [1000, 2030]]})",
        R"({"kind": "river", "points": [[600, 600], [2600, 2600]]},
           {"kind": "river", "points": [[1800, 900], [500, 2400]]})",
        R"({"kind": "river", "points": [[2000, 800], [2000, 2200], [2600, 2200], [2600, 1600],
                                        [1400, 1600], [1400, 3900]]})"}) {
    EXPECT_LT(highest_embankment(sketched(1, strokes)), 6) << strokes;
  }
}

TEST(Sketch, AValleyRaisesNoLandAndSaysWhereTheGroundIsLower) {
  const World before = sketched(23, "");
  const World world = sketched(23, R"({"kind": "valley", "height": 120, "width": 1000,
                                       "points": [[2450, 1200], [2600, 2100], [2800, 2650]]})");
  const Lattice& lattice = world.patch.ground->lattice;
  const Grid<float> raised = map_grids(std::minus<>(), world.region.base->sample(lattice),
                                       before.region.base->sample(lattice));
  EXPECT_LT(std::ranges::max(raised), 10);  // it smooths the small hollows of what it lowers
  EXPECT_LT(ground_near(*world.patch.ground, {3100, 2900}, 200).low,
            ground_near(*before.patch.ground, {3100, 2900}, 200).low + 2);
  EXPECT_THAT(unmet_strokes(world.region), testing::ElementsAre(HasSubstr("lower already")));
}

TEST(Sketch, AnOutlineTracedTwiceIsFilled) {
  for (const double again : {1, -1}) {
    const World world = sketched(1, circle(R"("kind": "sea")", {2000, 2000}, 400, {1, again}));
    EXPECT_LT(ground_near(*world.patch.ground, {2000, 2000}, 330).high,
              world.region.terrain->sea_level);
    EXPECT_THAT(unmet_strokes(world.region), testing::IsEmpty());
  }
}

TEST(Sketch, ALaterPlainInALakeIsAnIsland) {
  const World world =
      sketched(1, circle(R"("kind": "lake", "height": 100)", {2000, 2000}, 700) + "," +
                      circle(R"("kind": "plain", "height": 110)", {2000, 2000}, 250));
  expect_areas_kept(world.region.recipe.sketch[1], world);
  for (const glm::ivec2 side : neighbours) {
    const glm::dvec2 place = 2000.0 + 500.0 * glm::normalize(glm::dvec2(side));
    EXPECT_NEAR(world.region.terrain->still_water_at(place), 100, 2);
  }
}

TEST(Sketch, OfOverlappingLakesTheLaterWinsAndTheEarlierGetsANote) {
  for (const auto& [first, second] : {std::pair(100, 200), std::pair(200, 100)}) {
    const auto lake = [](int height, double x) {
      return circle(fmt::format(R"("kind": "lake", "height": {})", height), {x, 2000}, 400);
    };
    const World world = sketched(1, lake(first, 1800) + "," + lake(second, 2300));
    expect_areas_kept(world.region.recipe.sketch[1], world);
    EXPECT_THAT(unmet_strokes(world.region),
                testing::ElementsAre(testing::AllOf(testing::StartsWith("sketch.0 (lake)"),
                                                    HasSubstr("sketch.1 (lake) comes later"))));
  }
}

TEST(Sketch, AnEndlessExportHasNotesOnTheStrokesInItsWindow) {
  const Recipe recipe = recipe_of("endless", {"map.grid=65", "map.resolution=33", R"(sketch=[
      {"kind": "ridge", "points": [[100, 100]], "height": 3000, "width": 900},
      {"kind": "ridge", "points": [[50000, 100]], "height": 3000, "width": 900}])"});
  const Scratch folder;
  Job job;
  const ExportRequest request{
      .folder = folder.path, .only = {"height"}, .window = Box{{0, 0}, {400, 400}}};
  EXPECT_THAT(export_world(recipe, request, job).notes,
              testing::ElementsAre(testing::AllOf(HasSubstr("sketch.0"), HasSubstr("map.relief"))));
}

TEST(Sketch, BadStrokesGetAnErrorThatNamesThem) {
  const std::vector<std::array<std::string, 2>> cases{
      {R"(sketch=[{"kind": "river", "name": "Ebro", "points": []}])",
       "sketch.0 (river 'Ebro') has no points"},
      {R"(sketch=[{"kind": "sea", "points": [[1, 1], [9, 9]]}])", "sketch.0 (sea) is an outline"},
      {R"(sketch=[{"kind": "road", "points": [[1, 1], [9, 90000]]}])",
       "9, 90000, which is far off"},
      {R"(sketch=[{"kind": "ridge", "points": [[1, 1]], "width": 9}])",
       "sketch.0 (ridge) needs one height"},
      {R"(sketch=[{"kind": "ridge", "points": [[1, 1]], "height": 9}])", "needs a width"},
      {R"(sketch=[{"kind": "ridge", "points": [1, 1]}])", "list of pairs"},
      {R"(sketch=[{"kind": "rigde"}])", "Did you mean 'ridge'"},
      {R"(sketch=[{"kind": "raise"}])", R"(belongs in "edits")"},
      {R"(edits=[{"kind": "clear", "hieght": 1}])", "edits.0 (clear) has no key 'hieght'"},
      {R"(edits=[{"kind": "paint", "points": [[1, 1]], "width": 9, "layer": "moss"}])",
       "edits.0 (paint) paints the layer 'moss'"},
      {"edits.4.width=3", "names no key of a stroke"},
  };
  for (const auto& wrong : cases)
    EXPECT_THAT(input_error([&] { recipe_of("default", {wrong[0]}); }), HasSubstr(wrong[1]));
}

TEST(Sketch, SurvivesSavingAndTakesSettings) {
  Recipe recipe = read_recipe(COMARCA_SOURCE "/docs/examples/valley.json").recipe;
  apply_setting(recipe, "sketch.upper lake.height=150");
  apply_setting(recipe, "sketch.0.hidden=true");
  apply_setting(recipe, "layers.gravel.name=paving");
  EXPECT_THAT(recipe.sketch[3].heights, testing::ElementsAre(150));
  EXPECT_EQ(recipe.edits[2].target, "paving");
  EXPECT_EQ(recipe_key(parse_recipe(recipe_text(recipe, "."), ".").recipe), recipe_key(recipe));
}

}  // namespace

TEST(Sketch, ALakeKeepsItsLevelBesideARiverThatMissesIt) {
  for (const char* seed : {"seed=2", "seed=3"}) {
    const World world =
        generate(recipe_of("default", {seed, "map.relief=600", "map.resolution=9", R"(sketch=[
      {"kind": "lake", "points": [[850, 530], [1500, 430], [1750, 730], [1350, 980], [950, 880]], "height": 280},
      {"kind": "river", "points": [[1750, 950], [1900, 1500], [1800, 2300], [2100, 3500]]}])"}),
                 Effort::bare);
    EXPECT_NEAR(world.region.terrain->still_water_at({1300, 700}), 280, 2) << seed;
  }
}

}  // namespace comarca
