// Revisions: nothing changes outside the zone, and all is sound inside it.
#include <fmt/format.h>

#include "analysis/gazetteer.h"
#include "analysis/notes.h"
#include "recipe/stroke_json.h"
#include "support/helpers.h"
#include "support/revision_checks.h"

namespace comarca {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A world, and others that are revisions of it.
class Revisable {
 public:
  explicit Revisable(const Recipe& recipe, std::optional<Box> window = {})
      : lattice_(lattice_over(window.value_or(recipe.map.box()), 513)), world(make(recipe)) {}

  World make(const Recipe& recipe) {
    validate(recipe);
    Job job;
    const Region region = generator_.solve(recipe, lattice_.box(), Effort::full, job);
    return {region, Generator().sample(region, lattice_, job)};
  }
  World with(Stroke revision) {
    Recipe recipe = world.region.recipe;
    revision.is_revision = true;
    recipe.revisions.push_back(std::move(revision));
    return make(recipe);
  }
  World with(const std::string& revisions) {
    Recipe recipe = world.region.recipe;
    apply_setting(recipe, "revisions=[" + revisions + "]");
    return make(recipe);
  }

 private:
  Generator generator_;
  Lattice lattice_;

 public:
  World world;
};

Recipe country(const std::string& name, int seed) {
  return recipe_of(name, {fmt::format("seed={}", seed), "map.size=2560,2560", "map.grid=321",
                          "trees.count=60000"});
}

void expect_local_and_sound(const World& before, const World& after) {
  const std::string revisions = strokes_json(after.region.recipe.revisions).dump();
  EXPECT_THAT(changes_outside_zone(before, after), IsEmpty()) << revisions;
  EXPECT_THAT(new_faults(before, after), IsEmpty()) << revisions;
}

void revise_in_every_way(Revisable land, Hash seed) {
  Random random(seed);
  int effective = 0;
  std::string idle;
  for (int kind = 0; kind < stroke_kinds; ++kind) {
    if (!may_be_in(StrokeRole::revision, StrokeKind(kind))) continue;
    const World after = land.with(random_revision(StrokeKind(kind), land.world, random));
    expect_local_and_sound(land.world, after);
    if (*after.patch.weights != *land.world.patch.weights)
      ++effective;
    else
      idle += strokes_json(after.region.recipe.revisions).dump() + "\n";
  }
  EXPECT_GE(effective, 15) << "These changed nothing:\n" << idle;
}

TEST(RandomRevisions, OfTheDefaultWorld) {
  revise_in_every_way(Revisable(country("default", 11)), 1);
}

TEST(RandomRevisions, OfFarmland) { revise_in_every_way(Revisable(country("farmland", 12)), 2); }

TEST(RandomRevisions, OfTheFirstFormatVersion) {
  revise_in_every_way(Revisable(country("default@1", 13)), 3);
}

TEST(RandomRevisions, OfImportedLand) {
  Recipe recipe = country("default@2", 14);
  set_heights(recipe, 129, 129, [](int col, int row) {
    return float(0.2 + 0.07 * sin_turns(col / 61.0) * sin_turns(row / 47.0) + (64 - row) / 400.0);
  });
  revise_in_every_way(Revisable(recipe), 4);
}

/// The corner of four regions of `endless`.
Box round_a_corner(const Recipe& recipe) {
  return Box{glm::dvec2(recipe.map.side() / 2), glm::dvec2(recipe.map.side() / 2)}.grown(900);
}

TEST(RandomRevisions, AcrossTheRegionsOfAnEndlessWorld) {
  const Recipe recipe = recipe_of("endless", {"seed=15", "map.grid=257"});
  revise_in_every_way(Revisable(recipe, round_a_corner(recipe)), 5);
}

TEST(RandomRevisions, OneUponAnotherGiveWhatAFreshSolveDoes) {
  Revisable land(country("default", 16));
  Random random(6);
  using enum StrokeKind;
  for (const StrokeKind kind :
       {ridge, village, lake, road, reroll, remove, valley, castle, biome}) {
    const World after = land.with(random_revision(kind, land.world, random));
    expect_local_and_sound(land.world, after);
    land.world = after;
  }
  const World fresh = Revisable(land.world.region.recipe).world;
  EXPECT_EQ(digest(fresh.patch.ground->height), digest(land.world.patch.ground->height));
  EXPECT_TRUE(*fresh.patch.weights == *land.world.patch.weights);
  EXPECT_EQ(fresh.patch.trees->size(), land.world.patch.trees->size());
}

TEST(Revisions, AreTheSameInEveryWindowOfAnEndlessWorld) {
  Recipe recipe = recipe_of("endless", {"seed=15", "map.grid=129"});
  const Lattice whole = lattice_over(round_a_corner(recipe), 257);
  const World unrevised = Revisable(recipe, whole.box()).world;
  Random random(7);
  using enum StrokeKind;
  for (const StrokeKind kind : {ridge, lake, village, reroll, road})
    recipe.revisions.push_back(random_revision(kind, unrevised, random));
  const auto heights = [&](const Lattice& lattice) {
    Job job;
    return sample_ground(Generator().solve(recipe, lattice.box(), Effort::bare, job), lattice, job)
        .height;
  };
  const Grid<float> all = heights(whole);
  for (const glm::ivec2 corner : {glm::ivec2(0, 0), {160, 150}}) {
    const Grid<float> part = heights(whole.part(corner.x, corner.y, 90, 90));
    int differing = 0;
    for (int i = 0; i < part.size(); ++i)
      differing += int(part[i] != all(corner.x + part.cell(i).x, corner.y + part.cell(i).y));
    EXPECT_EQ(differing, 0) << corner.x;
  }
}

/// A point in the middle of the longest river, and the direction across it.
std::pair<glm::dvec3, glm::dvec2> mid_river(const World& world) {
  const River& river = *std::ranges::max_element(
      world.region.terrain->rivers, {}, [](const River& one) { return one.points.size(); });
  const int middle = int(river.points.size()) / 2;
  return {river.points[middle], perpendicular(heading_at(on_map(river.points), middle))};
}

Path circle(glm::dvec2 middle, double radius) {
  Path outline;
  for (int i = 0; i < 10; ++i) outline.push_back(middle + direction(i / 10.0) * radius);
  return outline;
}

TEST(Revisions, ARidgeAcrossARiverGetsAGorge) {
  Revisable land(country("hills@2", 3));
  const auto [point, across] = mid_river(land.world);
  const glm::dvec2 place = on_map(point);
  const World after = land.with(
      {StrokeKind::ridge, {place - across * 300.0, place + across * 300.0}, {point.y + 70}, 300});
  expect_local_and_sound(land.world, after);
  EXPECT_LT(after.patch.ground->height_at(place), point.y + 1);
  for (const double side : {-230, 230})
    EXPECT_GT(after.patch.ground->height_at(place + across * side), point.y + 45);
}

TEST(Revisions, ALakeBehindANewRidgeStillDrains) {
  Revisable land(recipe_of("default@2", {"seed=4417", "trees.count=20000"}));
  const glm::dvec2 inlet{2950, 960};
  const World after = land.with({StrokeKind::ridge, {{2850, 1330}, {3250, 1130}}, {190}, 200});
  expect_local_and_sound(land.world, after);
  ASSERT_GT(after.region.terrain->still_water_at(inlet), after.region.terrain->height.at(inlet));
  const River& outlet = after.region.terrain->rivers.back();
  EXPECT_LT(glm::distance(on_map(outlet.points.front()), inlet), 100);
  EXPECT_GT(glm::distance(on_map(outlet.points.back()), inlet), 300);
}

TEST(Revisions, APondBesideARiverHasAnOutletIntoIt) {
  Revisable land(country("hills@2", 3));
  const auto [point, across] = mid_river(land.world);
  const glm::dvec2 place = on_map(point) - across * 170.0;
  const double level = std::max<double>(land.world.patch.ground->height_at(place), point.y + 3);
  const World after = land.with({StrokeKind::lake, circle(place, 60), {level}});
  expect_local_and_sound(land.world, after);
  EXPECT_NEAR(after.region.terrain->still_water_at(place), level, 0.01);
  ASSERT_EQ(after.region.terrain->rivers.size(), land.world.region.terrain->rivers.size() + 1);
  EXPECT_LT(glm::distance(on_map(after.region.terrain->rivers.back().points[0]), place), 75);
}

TEST(Revisions, AMovedVillageKeepsItsNameAndSize) {
  Revisable land(country("farmland", 3));
  const Village& village = land.world.region.settlement->villages.at(1);
  Stroke move{StrokeKind::village, {on_map(village.position) + glm::dvec2(-200, 200)}};
  move.from = on_map(village.position);
  const World after = land.with(move);
  expect_local_and_sound(land.world, after);
  const Village& moved = after.region.settlement->villages.at(1);
  EXPECT_LT(glm::distance(on_map(moved.position), move.points[0]), 100);
  EXPECT_NEAR(double(moved.buildings.size()) / double(village.buildings.size()), 1, 0.25);
  for (int i = 0; i < std::ssize(after.region.settlement->villages); ++i) {
    EXPECT_EQ(name_places(after.region).name_of(PlaceKind::village, i),
              name_places(land.world.region).name_of(PlaceKind::village, i));
  }
}

TEST(Revisions, TooShortAReachIsToldWithOneThatWorks) {
  Revisable land(country("hills", 3));
  const auto [point, across] = mid_river(land.world);
  const glm::dvec2 place = on_map(point);
  const River& river =
      *std::ranges::find_if(land.world.region.terrain->rivers,
                            [&](const River& one) { return distance_to(one.points, place) == 0; });
  const std::size_t middle = river.points.size() / 2;
  const glm::dvec2 bend = place + across * 150.0;
  Stroke detour{StrokeKind::river,
                {on_map(river.points[middle - 45]), bend, on_map(river.points[middle + 45])}};
  detour.reach = 70;
  const World cramped = land.with(detour);
  detour.reach = cramped.region.history->outcomes[0]->needed_reach;
  EXPECT_THAT(revision_notes(cramped.region, 0),
              ElementsAre(HasSubstr(fmt::format("Try a reach of {:.0f} m.", detour.reach))));
  const World after = land.with(detour);
  EXPECT_THAT(revision_notes(after.region, 0), IsEmpty());
  const River& rerouted =
      after.region.terrain->rivers[&river - land.world.region.terrain->rivers.data()];
  EXPECT_LT(distance_to(rerouted.points, bend), 50);
  EXPECT_GT(distance_to(rerouted.points, place), 70);
}

TEST(Revisions, ThatFindNothingSaySoAndChangeNothing) {
  Revisable land(recipe_of(
      "default", {"map.grid=129", "castles.count=0", "villages.count=0", "water.lakes=0"}));
  const World after = land.with(R"({"kind": "remove", "points": [[2000, 900]]},
      {"kind": "volcano", "points": [[-2000, 0]], "height": 100, "width": 300},
      {"kind": "ridge", "points": [[900, 900]], "height": 400, "width": 500, "hidden": true})");
  EXPECT_THAT(revision_notes(after.region, 0), ElementsAre(HasSubstr("finds no village")));
  EXPECT_THAT(revision_notes(after.region, 1), ElementsAre(HasSubstr("off the map")));
  EXPECT_EQ(digest(after.patch.ground->height), digest(land.world.patch.ground->height));
}

TEST(Revisions, BadOnesAreRefusedWithTheirCause) {
  const std::string outline = R"("points": [[0, 0], [99, 0], [0, 99]])";
  for (const auto& [revision, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"("kind": "shift", )" + outline, "by"},
           {R"("kind": "biome", "biome": "dessert", )" + outline, "desert"},
           {R"("kind": "reroll", "seed": 1, "reach": -5, )" + outline, "reach"},
           {R"("kind": "paint", )" + outline, "edits"},
           {R"("kind": "village", )" + outline, "point"}}) {
    const std::string setting = "revisions=[{" + revision + "}]";
    EXPECT_THAT(input_error([&] { validate(recipe_of("default", {setting})); }),
                testing::AllOf(HasSubstr("revisions"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace comarca
