#include <fmt/format.h>
#include <gmock/gmock.h>
#include <numeric>

#include "analysis/gazetteer.h"
#include "core/geometry/polygon.h"
#include "core/geometry/shape_index.h"
#include "models/buildings/buildings.h"
#include "recipe/settings.h"
#include "support/helpers.h"

namespace comarca {
namespace {

using testing::HasSubstr;

std::string where(glm::dvec2 place) { return fmt::format("at {:.0f},{:.0f}", place.x, place.y); }

/// A whole world, with its roads and lanes numbered together.
struct Country {
  explicit Country(const Recipe& recipe)
      : world(generate(recipe)), ground(*world.patch.ground), settlement(*world.region.settlement) {
    for (const Road& road : settlement.roads)
      add({road.own().begin(), road.own().end()}, settlement.road_width);
    for (const Lane& lane : settlement.lanes) add(lane.points, lane.width);
  }
  void add(const std::vector<glm::dvec3>& points, double width) {
    index.add_line(points, width / 2, int(ways.size()));
    ways.push_back(points);
  }
  bool is_wet(glm::dvec2 place) const {
    const glm::ivec2 cell = ground.lattice.nearest(place);
    return ground.water_depth(cell.x, cell.y) > 0;
  }

  World world;
  const SampledGround& ground;
  const Settlement& settlement;
  std::vector<std::vector<glm::dvec3>> ways;
  ShapeIndex index;
};

void check_reachable(const Country& country) {
  std::vector<bool> reached(country.ways.size());
  std::vector<int> pending(country.settlement.roads.size());
  std::iota(pending.begin(), pending.end(), 0);
  while (!pending.empty()) {
    const int way = pending.back();
    pending.pop_back();
    if (reached[way]) continue;
    reached[way] = true;
    for (const glm::dvec3 point : country.ways[way]) {
      for (const ShapeIndex::Nearest& other : country.index.segments_within(on_map(point), 1)) {
        if (!reached[other.tag] && std::abs(other.point.y - point.y) < 1)
          pending.push_back(other.tag);
      }
    }
  }
  EXPECT_GE(country.settlement.villages.size(), 3);
  for (const Village& village : country.settlement.villages) {
    const auto way = country.index.nearest(on_map(village.position), 1);
    EXPECT_TRUE(way && reached[way->tag]) << where(on_map(village.position));
    EXPECT_FALSE(village.buildings.empty()) << where(on_map(village.position));
  }
}

ShapeIndex check_buildings(const Country& country) {
  ShapeIndex built;
  for (const Village& village : country.settlement.villages) {
    for (const Building& building : village.buildings) {
      SCOPED_TRACE(where(on_map(building.position)));
      const Path footprint = building.footprint();
      for (const glm::dvec2 place : respaced(closed(footprint), 1)) {
        EXPECT_FALSE(country.is_wet(place));
        EXPECT_FALSE(country.index.nearest(place, 0));
        EXPECT_FALSE(built.nearest(place, 0));
        EXPECT_GT(country.ground.height_at(place), building.position.y - 6) << "the plinth floats";
      }
      built.add_polygon(footprint);
      const glm::dvec2 door = on_map(building.position) + building.facing * building.half_size.x;
      EXPECT_TRUE(country.index.nearest(door + building.facing * 3.0, 4)) << "it faces no lane";
      EXPECT_NEAR(country.ground.height_at(door), building.position.y - 1, 1.8) << "at the door";
    }
  }
  return built;
}

void check_fields_and_trees(const Country& country, const ShapeIndex& built) {
  ShapeIndex fields;
  EXPECT_GT(country.settlement.parcels.size(), 60);
  for (const Parcel& parcel : country.settlement.parcels) {
    for (const glm::dvec2 place : respaced(closed(parcel.outline), 3)) {
      ASSERT_FALSE(country.is_wet(place) || country.index.nearest(place, 0) ||
                   built.nearest(place, 0) || fields.nearest(place, 0))
          << where(place);
    }
    fields.add_polygon(parcel.outline, int(parcel.crop));
  }
  for (int i = 0; i < country.ground.crops.size(); ++i) {
    ASSERT_FALSE(country.ground.crops[i].crop() != Crop::none && country.ground.water_depth[i] > 0);
  }
  for (const Tree& tree : *country.world.patch.trees) {
    const glm::dvec2 place = on_map(tree.position);
    const auto field = fields.nearest(place, 0);
    ASSERT_TRUE(!field || field->tag == int(Crop::orchard)) << where(place);
    ASSERT_FALSE(built.nearest(place, 0) || country.index.nearest(place, 0) ||
                 country.is_wet(place))
        << where(place);
  }
}

void check_bridges(const Country& country) {
  ShapeIndex crossings;
  for (const Bridge& bridge : country.settlement.bridges) {
    const Path deck = on_map(bridge.deck);
    SCOPED_TRACE(where(deck.front()));
    crossings.add_line(bridge.deck, bridge.width / 2);
    EXPECT_EQ(simplified(deck, 0.01).size(), 2) << "it bends";
    if (bridge.kind == Bridge::Kind::ford) continue;
    for (const glm::dvec3 end : {bridge.deck.front(), bridge.deck.back()}) {
      EXPECT_NEAR(country.ground.height_at(on_map(end)), end.y, 0.6) << "it misses the road";
    }
    for (const glm::dvec2 place : deck) {
      const glm::ivec2 cell = country.ground.lattice.nearest(place);
      EXPECT_TRUE(!country.is_wet(place) || country.ground.ways(cell.x, cell.y).half_width == 0)
          << "paving under the arch";
    }
  }
  for (const std::vector<glm::dvec3>& way : country.ways) {
    for (const glm::dvec3 point : way) {
      EXPECT_TRUE(!country.is_wet(on_map(point)) || crossings.nearest(on_map(point), 0))
          << "a way runs through water " << where(on_map(point));
    }
  }
}

class TwentySeeds : public testing::TestWithParam<const char*> {};

TEST_P(TwentySeeds, KeepTheRulesOfTheCountryside) {
  for (int seed = 500; seed < 520; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    const Country country(recipe_of(GetParam(), {"seed=" + std::to_string(seed)}));
    check_reachable(country);
    check_fields_and_trees(country, check_buildings(country));
    check_bridges(country);
  }
}

INSTANTIATE_TEST_SUITE_P(Villages, TwentySeeds, testing::Values("default", "farmland"));

Recipe small_farmland(std::vector<std::string> settings = {}) {
  settings.insert(settings.begin(), {"map.grid=257", "map.resolution=513", "villages.count=5"});
  return recipe_of("farmland", settings);
}

TEST(Villages, OldRecipesAndThePlainPresetsHaveNone) {
  for (const char* name : {"default@1", "hills@1", "classic", "grove"})
    EXPECT_FALSE(recipe_of(name).villages.any()) << name;
  for (const char* name : {"default", "hills", "realm", "farmland"})
    EXPECT_TRUE(recipe_of(name).villages.any()) << name;
  const World old =
      generate(recipe_of("hills@1", {"map.grid=129", "map.resolution=65", "villages.count=3"}));
  EXPECT_EQ(old.region.settlement->villages.size(), 3);
}

TEST(Villages, RangeFromFarmsToTownsInEveryForm) {
  std::set<Village::Form> forms;
  std::set<Fixture::Kind> fixtures;
  std::set<Bridge::Kind> crossings;
  std::set<Paving> pavings;
  for (const char* seed : {"seed=1", "seed=2", "seed=3", "seed=4"}) {
    const World world = generate(recipe_of("farmland", {seed, "map.resolution=65"}), Effort::bare);
    const Settlement& settlement = *world.region.settlement;
    EXPECT_GE(std::ranges::count(settlement.villages[0].buildings, Building::Kind::house,
                                 &Building::kind),
              100);
    for (const Village& village : settlement.villages) {
      forms.insert(village.form);
      for (const Fixture& fixture : village.fixtures) fixtures.insert(fixture.kind);
    }
    for (const Bridge& bridge : settlement.bridges) crossings.insert(bridge.kind);
    for (const Lane& lane : settlement.lanes) pavings.insert(lane.paving);
  }
  EXPECT_EQ(forms.size(), village_form_names.size());
  EXPECT_EQ(fixtures.size(), fixture_names.size());
  EXPECT_THAT(crossings, testing::UnorderedElementsAre(Bridge::Kind::arched, Bridge::Kind::timber,
                                                       Bridge::Kind::ford));
  EXPECT_EQ(pavings.size(), paving_names.size());
}

TEST(Villages, BuildForTheirClimate) {
  const auto vernacular = [](const char* setting) {
    return generate(small_farmland({setting}), Effort::bare)
        .region.settlement->villages.at(0)
        .vernacular;
  };
  EXPECT_EQ(vernacular("climate.temperature=3"), Vernacular::log);
  EXPECT_EQ(vernacular("climate.temperature=20"), Vernacular::whitewash);
}

TEST(Villages, StayAsTheyAreWhenPlacedWhereTheyStood) {
  Recipe recipe = small_farmland();
  const World sited = generate(recipe, Effort::bare);
  recipe.villages.count = 0;
  for (const Village& village : sited.region.settlement->villages)
    recipe.villages.placed.push_back(on_map(village.position));
  const World placed = generate(recipe, Effort::bare);
  EXPECT_EQ(digest(placed.patch.ground->height), digest(sited.patch.ground->height));
  EXPECT_EQ(name_places(placed.region).places[0].name, name_places(sited.region).places[0].name);
}

TEST(Villages, OneThatCannotStandIsReported) {
  const World world = generate(
      recipe_of("island", {"map.grid=129", "map.resolution=65", "villages.placed=[[150,150]]"}));
  EXPECT_THAT(notes_of(world), testing::Contains(HasSubstr("village placed at 150, 150")));
}

TEST(Villages, RideOnRaisedGroundAndLeaveWhatIsFloodedOrPainted) {
  const World plain = generate(small_farmland());
  const Village& town = plain.region.settlement->villages[0];
  const auto edited = [&](glm::dvec2 place, const std::string& stroke) {
    return generate(small_farmland(
        {fmt::format(R"(edits=[{{"points": [[{}, {}]], {}}}])", place.x, place.y, stroke)}));
  };
  const World raised =
      edited(on_map(town.position), R"("kind": "raise", "height": 6, "width": 1200)");
  double highest = 0;
  for (const Building& building : raised.region.settlement->villages[0].buildings) {
    const Building& before = *std::ranges::find(town.buildings, building.seed, &Building::seed);
    const glm::dvec2 place = on_map(building.position);
    EXPECT_NEAR(building.position.y - before.position.y,
                raised.patch.ground->height_at(place) - plain.patch.ground->height_at(place), 1);
    highest = std::max(highest, building.position.y - before.position.y);
  }
  EXPECT_NEAR(highest, 6, 0.01);

  const World sunk =
      edited(on_map(town.position), R"("kind": "flatten", "height": 0, "width": 1200)");
  EXPECT_LT(sunk.region.settlement->villages[0].buildings.size(), town.buildings.size() / 2);
  EXPECT_LT(sunk.region.settlement->parcels.size(), plain.region.settlement->parcels.size());

  const auto area = [](const Parcel& parcel) { return area_of(parcel.outline); };
  const glm::dvec2 field =
      centroid_of(std::ranges::max(plain.region.settlement->parcels, {}, area).outline);
  const glm::ivec2 cell = plain.patch.ground->lattice.nearest(field);
  EXPECT_NE(plain.patch.ground->crops(cell.x, cell.y).crop(), Crop::none);
  EXPECT_EQ(edited(field, R"("kind": "paint", "layer": "rock", "width": 60)")
                .patch.ground->crops(cell.x, cell.y)
                .crop(),
            Crop::none);
}

TEST(Villages, HousesStayOnTheirPlotsAndAreSimplerFromAfar) {
  constexpr float eaves_and_steps = 1.05F;  // metres
  const World world = generate(small_farmland(), Effort::bare);
  std::set<std::size_t> sizes;
  for (const Village& village : world.region.settlement->villages) {
    for (const Building& building : village.buildings) {
      const Mesh mesh = build_building(building, village, Fineness::fine);
      sizes.insert(mesh.vertices.size());
      EXPECT_LT(build_building(building, village, Fineness::coarse).vertices.size(),
                mesh.vertices.size());
      for (const Vertex& vertex : mesh.vertices) {
        ASSERT_LT(std::abs(vertex.position.x), building.half_size.x + eaves_and_steps);
        ASSERT_LT(std::abs(vertex.position.z), building.half_size.y + eaves_and_steps);
      }
    }
  }
  EXPECT_GT(sizes.size(), 100);
}

TEST(Names, AreDistinctAndCanBeChanged) {
  Recipe recipe = small_farmland();
  recipe.edits = Strokes({{StrokeKind::tunnel, {{100, 100}, {140, 100}}, {}, 5},
                          {StrokeKind::arch, {{100, 300}, {140, 300}}, {}, 5}});
  const Gazetteer invented = name_places(generate(recipe, Effort::bare).region);
  std::set<std::string> names;
  std::set<PlaceKind> kinds;
  for (const PlaceName& place : invented.places) {
    EXPECT_TRUE(names.insert(place.name).second) << place.name;
    kinds.insert(place.kind);
    rename(recipe, place, "First");
    rename(recipe, place, "Our " + place.name);
  }
  EXPECT_EQ(kinds.size(), place_kind_names.size());
  recipe.names.given.push_back({"Nowhere", PlaceKind::castle, {-900, -900}});
  const Gazetteer given = name_places(generate(recipe, Effort::bare).region);
  for (const PlaceName& place : invented.places)
    EXPECT_EQ(given.name_of(place.kind, place.index), "Our " + place.name);
  EXPECT_THAT(given.notes, testing::ElementsAre(HasSubstr("Nowhere")));
  for (const char* bad : {"", "two\nlines", "\xFF"}) {
    recipe.names.given[0].name = bad;
    EXPECT_THAT(input_error([&] { validate(recipe); }), HasSubstr("names.given.0.name"));
  }
}

TEST(Names, CanBePronounced) {
  for (int i = 0; i < 6000; ++i) {
    const std::string name =
        invent_name(Language(1 + i % 3), PlaceKind(i / 3 % 4), Setting(i / 12 % 5), Hash(i));
    ASSERT_FALSE(has_pattern(name, "[bcdfghjklmnpqrstvwxz]{6}|[aeiou]{4}|lll|[{}]")) << name;
    ASSERT_TRUE(name[0] >= 'A' && name[0] <= 'Z') << name;
  }
}

}  // namespace

}  // namespace comarca
