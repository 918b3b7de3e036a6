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
Range ground_near(const Ground& ground, glm::dvec2 place, double reach) {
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
  const Ground& ground = *world.patch.ground;
  const Terrain& terrain = *world.region.terrain;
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
  const Ground& ground = *world.patch.ground;
  const Terrain& terrain = *world.region.terrain;
  const Path places = stroke.points.size() > 1 ? respaced(stroke.points, 40) : stroke.points;
  if (stroke.kind == StrokeKind::road) {
    for (const glm::dvec2 point : stroke.points)
      EXPECT_LE(distance_to_any(world.region.settlement->roads, point), 30);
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
    EXPECT_THAT(*world.region.unmet, testing::IsEmpty());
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
  const Lattice lattice = recipe.map.output_lattice();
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
  EXPECT_THAT(*world.region.unmet,
              testing::ElementsAre(
                  testing::AllOf(HasSubstr("sketch.0 (ridge 'too high')"), HasSubstr("map.relief")),
                  testing::AllOf(HasSubstr("sketch.1 (sea)"), HasSubstr("sea_level"))));
}

TEST(Sketch, ARiverDrawnFromItsMouthIsTurnedRound) {
  const World world = generate(
      small_world({R"(sketch=[{"kind": "river", "points": [[2400, 4000], [600, 500]]}])"}));
  EXPECT_THAT(*world.region.unmet,
              testing::ElementsAre(HasSubstr("sketch.0 (river) begins in the sea")));
  EXPECT_GT(world.patch.ground->height_at({600, 500}), world.region.terrain->sea_level + 50);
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
