// Seeded properties over the whole range of every parameter, driven by the descriptors.
#include <numeric>

#include "populate/ground/field_catalogue.h"
#include "support/helpers.h"

namespace comarca {
namespace {

/// Often a limit, since that is where things break; otherwise of any magnitude.
double any_within(Range limits, Random& random) {
  const int kind = random.below(5);
  if (kind < 2) return kind == 0 ? limits.low : limits.high;
  const double share = random.between(0, 1);
  return blend(limits.low, limits.high, kind == 2 ? square(square(square(share))) : share);
}

void collect_leaves(const Param& param, Params& leaves) {
  if (const auto* group = std::get_if<Group>(&param.field)) {
    for (const Param& member : group->members) collect_leaves(member, leaves);
    return;
  }
  leaves.push_back(param);
  const auto* list = std::get_if<List>(&param.field);
  for (int i = 0; list != nullptr && i < std::min(list->size(), 2); ++i)
    collect_leaves(list->item(i), leaves);
}

void scramble(const Param& param, Random& random) {
  const auto number = [&] { return any_within(param.limits, random); };
  std::visit(Overloaded{
                 [](SourceFile*) {},
                 [](const StrokeList&) {},
                 [&](bool* flag) { *flag = !*flag; },
                 [&](int* whole) { *whole = int(number()); },
                 [&](std::int64_t* seed) { *seed = std::int64_t(random.next()); },
                 [&](double* value) { *value = number(); },
                 [&](glm::dvec2* pair) {
                   *pair = {number(), number()};
                 },
                 [&](Interval* ends) {
                   std::tie(ends->low, ends->high) = std::minmax({number(), number()});
                 },
                 [&](Colour* colour) {
                   *colour = {random.below(256), random.below(256), random.below(256)};
                 },
                 [&](std::string* name) { *name = "ñ " + std::to_string(random.next()); },
                 [&](const Choice& choice) {
                   *choice.index = std::uint8_t(random.below(int(choice.names.size())));
                 },
                 [&](const Group& group) {
                   for (const Param& member : group.members) scramble(member, random);
                 },
                 [&](const List& list) {
                   const bool is_slow = param.key == "markers" || param.key == "scatter";
                   list.resize(is_slow ? random.below(3) : int(number()));
                   for (int i = 0; i < list.size(); ++i) scramble(list.item(i), random);
                 },
             },
             param.field);
}

Params leaves_of(Recipe& recipe) {
  Params leaves;
  collect_leaves(as_group(describe(recipe)), leaves);
  return leaves;
}

/// Changes one parameter, and keeps the recipe valid and quick.
void edit(Recipe& recipe, std::size_t leaf, Random& random) {
  const Params leaves = leaves_of(recipe);
  scramble(leaves[leaf % leaves.size()], random);
  const MapParams& map = recipe.map;
  if (map.endless || 4 * std::min(map.size.x, map.size.y) < map.side())
    recipe.map.wrap = Wrap::none;
  recipe.starts.count %= 5;
  if (recipe.map.endless) {
    recipe.forest.grid = std::max(recipe.forest.grid % 140, 16);
    recipe.forest.passes %= 8;
    recipe.map.grid = 33;
  }
  recipe.map.grid = 33 + (recipe.map.grid - 33) % 110;
  recipe.map.resolution = 2 + (recipe.map.resolution - 2) % 150;
  recipe.forest.grid = 1 + (recipe.forest.grid - 1) % 140;
  recipe.villages.count %= 4;
  recipe.villages.houses = 1 + (recipe.villages.houses - 1) % 70;
  recipe.fields.reach = std::fmod(recipe.fields.reach, 200);
  recipe.trees.count %= 5003;
  for (MarkerRule& marker : recipe.markers) marker.count %= 3;
  recipe.trees.density = std::min(recipe.trees.density, 5e7 / square(recipe.map.side()));
  recipe.trees.min_height = std::min(recipe.trees.min_height, recipe.trees.max_height);
  validate(recipe);
}

void expect_sound(const World& world) {
  const SampledGround& ground = *world.patch.ground;
  for (int i = 0; i < ground.height.size(); ++i) {
    const Weights& weights = (*world.patch.weights)[i];
    ASSERT_TRUE(ground.height[i] >= 0 && ground.height[i] <= float(world.region.recipe.map.relief));
    ASSERT_TRUE(std::isfinite(ground.water_depth[i] + ground.gradient[i].x + ground.to_road[i].x));
    ASSERT_EQ(std::accumulate(weights.begin(), weights.end(), 0), 255);
  }
  const auto is_finite = [](glm::dvec3 p) { return std::isfinite(p.x + p.y + p.z); };
  for (const Tree& tree : *world.patch.trees) ASSERT_TRUE(is_finite(tree.position));
  for (const River& river : world.region.terrain->rivers)
    ASSERT_TRUE(std::ranges::all_of(river.points, is_finite));
  for (const Road& road : world.region.settlement->roads)
    ASSERT_TRUE(std::ranges::all_of(road.points, is_finite));
  for (const Lane& lane : world.region.settlement->lanes)
    ASSERT_TRUE(std::ranges::all_of(lane.points, is_finite));
  for (const Parcel& parcel : world.region.settlement->parcels)
    ASSERT_GT(area_of(parcel.outline), 0);
}

TEST(Properties, AnyValidRecipeGivesASoundWorld) {
  for (Hash trial = 0; trial < 400; ++trial) {
    Random random(trial);
    Recipe recipe = small_world();
    for (int edits = trial % 2 == 0 ? 25 : 300; edits > 0; --edits)
      edit(recipe, random.next(), random);
    SCOPED_TRACE(command_line_for(recipe));
    expect_sound(generate(recipe));
  }
}

/// A pair that hangs runs into the time limit that CTest gives every test.
TEST(Properties, TheSmallestAndLargestMapsGoWithAnyOtherExtreme) {
  for (Hash trial = 0; trial < 96; ++trial) {
    Random random(trial);
    Recipe recipe = small_world({"map.grid=33", "map.resolution=33"});
    recipe.map.endless = trial % 2 == 0;
    recipe.map.size =
        std::array<glm::dvec2, 4>{{{1, 1}, {16, 16}, {1, 1e6}, {1e6, 1e6}}}[trial / 2 % 4];
    recipe.map.relief = std::array{0.01, 800.0, 20000.0}[trial / 8 % 3];
    for (int edits = 0; edits < 6; ++edits) edit(recipe, random.next(), random);
    SCOPED_TRACE(command_line_for(recipe));
    expect_sound(generate(recipe));
  }
}

TEST(Properties, EveryFieldSurvivesSavingAndLoading) {
  Random random(2);
  for (int trial = 0; trial < 50; ++trial) {
    Recipe recipe;
    recipe.version = format_version;
    scramble(as_group(describe(recipe)), random);
    const Recipe loaded = parse_recipe(recipe_text(recipe, "."), ".", "canyon").recipe;
    ASSERT_EQ(recipe_key(loaded), recipe_key(recipe));
  }
}

/// Covers all that a world gives its exports.
Hash digest_of(const World& world) {
  const SampledGround& ground = *world.patch.ground;
  Hash hash = key_of(ground.height, ground.water_depth, *world.patch.weights,
                     world.region.woods->canopy.values);
  for (const FieldInfo& field : field_catalogue())
    hash = key_of(hash, sample_field(ground, field.id));
  for (const Tree& tree : *world.patch.trees) hash = key_of(hash, tree.position, tree.species);
  for (const River& river : world.region.terrain->rivers)
    hash = key_of(hash, river.points, river.widths);
  const Settlement& settlement = *world.region.settlement;
  for (const Castle& castle : settlement.castles) hash = key_of(hash, castle.position, castle.seed);
  for (const Road& road : settlement.roads) hash = key_of(hash, road.points, settlement.road_width);
  return hash;
}

TEST(Properties, ACachedResultEqualsAFreshOneAfterAnEditOfEachParameter) {
  Recipe start = small_world({"map.grid=65", "trees.count=3000", "water.rivers=0.8",
                              "villages.count=2", "villages.houses=20", "fields.reach=150"});
  Generator generator;
  Random random(3);
  Job job;
  constexpr std::size_t edits_of_each = 3;
  for (std::size_t leaf = 0; leaf < edits_of_each * leaves_of(start).size(); ++leaf) {
    generator.generate(start, Effort::full, 129, job);
    Recipe recipe = start;
    edit(recipe, leaf, random);
    ASSERT_EQ(digest_of(generator.generate(recipe, Effort::full, recipe.map.resolution, job)),
              digest_of(generate(recipe)))
        << testing::PrintToString(settings_between(start, recipe));
  }
}

TEST(Properties, ALesserEffortLeavesNothingStaleForAGreaterOne) {
  for (const char* endless : {"map.endless=false", "map.endless=true"}) {
    const Recipe recipe = small_world({"map.grid=65", "trees.count=3000", endless});
    const Hash fresh = digest_of(generate(recipe));
    for (const Effort lesser : {Effort::preview, Effort::thumbnail, Effort::bare}) {
      Generator generator;
      Job job;
      generator.generate(recipe, lesser, 129, job);
      EXPECT_EQ(digest_of(generator.generate(recipe, Effort::full, 129, job)), fresh)
          << endless << " " << int(lesser);
    }
  }
}

TEST(Properties, AnEditRerunsOnlyTheStagesAfterIt) {
  const auto rerun = [](const std::string& setting) {
    Generator generator;
    Job first;
    Job second;
    generator.generate(small_world(), Effort::full, 129, first);
    generator.generate(small_world({setting}), Effort::full, 129, second);
    std::vector<std::string> stages;
    for (const auto& entry : second.timings()) stages.push_back(entry.first);
    return stages;
  };
  EXPECT_THAT(rerun("layers.snow.height=0.5,1"), testing::ElementsAre("layers"));
  EXPECT_THAT(rerun("layers.snow.tint=#ff0000"), testing::IsEmpty());
  EXPECT_THAT(rerun("forest.passes=3"), testing::ElementsAre("forest", "trees"));
  EXPECT_THAT(rerun("water.lakes=0.2"), testing::Not(testing::Contains("erosion")));
}

}  // namespace
}  // namespace comarca
