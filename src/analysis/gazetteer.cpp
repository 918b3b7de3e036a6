#include "analysis/gazetteer.h"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "core/geometry/polygon.h"

namespace comarca {
namespace {

constexpr double naming_reach = 300;  // the most metres between a user's name and its place

/// A place that can have a name.
struct Landmark {
  PlaceName place;
  Stroke shape;
  Setting setting = Setting::plain;
  bool is_notable = true;  ///< if false, no name is invented for it
};

/// The kind of site that a village's invented name refers to.
Setting setting_of(const Village& village) {
  using enum Village::Form;
  if (village.form == farm) return Setting::farm;
  if (village.form == harbour) return Setting::shore;
  if (village.form == hill) return Setting::hill;
  const bool has_mill =
      std::ranges::count(village.buildings, Building::Kind::mill, &Building::kind) > 0;
  return has_mill && village.seed % 3 != 0 ? Setting::river : Setting::plain;
}

std::vector<Landmark> find_landmarks(const Region& region) {
  const double least_river = region.recipe.map.side() / 4;  // metres
  std::vector<Landmark> all;
  std::array<int, place_kind_names.size()> counts{};
  const auto add = [&](PlaceKind kind, glm::dvec2 at, Stroke shape) -> Landmark& {
    return all.emplace_back(Landmark{{kind, counts[int(kind)]++, "", at}, std::move(shape)});
  };
  for (const Village& village : region.settlement->villages) {
    add(PlaceKind::village, on_map(village.position), {.points = {on_map(village.position)}})
        .setting = setting_of(village);
  }
  for (const Castle& castle : region.settlement->castles)
    add(PlaceKind::castle, on_map(castle.position), {.points = {on_map(castle.position)}});
  for (const River& river : region.terrain->rivers) {
    const Path course = on_map(river.points);
    add(PlaceKind::river, course[course.size() / 2], {StrokeKind::river, course}).is_notable =
        distances_along(course).back() > least_river;
  }
  for (const Lake& lake : region.terrain->lakes)
    add(PlaceKind::lake, centroid_of(lake.outline), {StrokeKind::lake, lake.outline});
  return all;
}

/// Gives the user's name to the nearest landmark of its kind. Returns false if none is within
/// reach.
bool give_name(const GivenName& given, std::vector<Landmark>& landmarks) {
  Landmark* nearest = nullptr;
  double least = naming_reach;
  for (Landmark& landmark : landmarks) {
    if (landmark.place.kind != given.kind) continue;
    const double distance = std::min(landmark.shape.nearest(given.at).distance,
                                     glm::distance(landmark.place.at, given.at));
    if (distance < least) std::tie(nearest, least) = std::pair(&landmark, distance);
  }
  if (nearest != nullptr) nearest->place.name = given.name;
  return nearest != nullptr;
}

void give_sketched_names(const Strokes& sketch, std::vector<Landmark>& landmarks) {
  for (int i = 0; i < sketch.size(); ++i) {
    const Stroke& stroke = sketch[i];
    const std::u32string letters = letters_of(stroke.name).value_or(U"");
    if (letters.empty() || !std::ranges::all_of(letters, is_printable)) continue;
    if (stroke.kind == StrokeKind::lake)
      give_name({stroke.name, PlaceKind::lake, centroid_of(stroke.points)}, landmarks);
    if (stroke.kind == StrokeKind::river) {
      const Path course = respaced(stroke.points, naming_reach / 4);
      give_name({stroke.name, PlaceKind::river, course[course.size() / 2]}, landmarks);
    }
  }
}

}  // namespace

std::string Gazetteer::name_of(PlaceKind kind, int index) const {
  const auto found = std::ranges::find_if(
      places, [&](const PlaceName& place) { return place.kind == kind && place.index == index; });
  return found == places.end() ? "" : found->name;
}

Gazetteer name_places(const Region& region) {
  // Metres. Names are seeded by cells of this size, so a place that moves a little usually keeps
  // its name.
  constexpr double same_place = 256;
  constexpr int most_draws = 24;
  const Recipe& recipe = region.recipe;
  std::vector<Landmark> landmarks = find_landmarks(region);
  Gazetteer gazetteer;
  give_sketched_names(recipe.sketch.shown(), landmarks);
  for (const GivenName& given : recipe.names.given) {
    if (give_name(given, landmarks) || recipe.map.endless) continue;
    gazetteer.notes.push_back(fmt::format(
        "There is no {} within {} m of {:.0f}, {:.0f} to be named '{}'. Put one there, or remove "
        "the name from `names.given`.",
        place_kind_names[int(given.kind)], naming_reach, given.at.x, given.at.y, given.name));
  }
  const Hash seed = mix(region.seed(), "names");
  const Language language =
      recipe.names.language == Language::any ? Language(1 + seed % 3) : recipe.names.language;
  std::array<std::set<std::string>, place_kind_names.size()> taken_by_kind;
  for (auto& [place, shape, setting, is_notable] : landmarks) {
    const glm::dvec2 cell = glm::floor(place.at / same_place);
    Random random(mix(mix(seed, int(place.kind)), std::int64_t(cell.x), std::int64_t(cell.y)));
    // In an endless world, a name must not depend on which other places are in view.
    std::set<std::string>& taken = taken_by_kind[int(place.kind)];
    std::string invented;
    for (int draw = 0; is_notable && draw < (recipe.map.endless ? 1 : most_draws); ++draw) {
      invented = invent_name(language, place.kind, setting, random.next());
      // Names that begin alike are easily confused, so the first half of the draws also require
      // three new first letters.
      const std::string stem = invented.substr(0, 3);
      if (!taken.contains(invented) && (draw > most_draws / 2 || !taken.contains(stem))) {
        taken.insert({invented, stem});
        break;
      }
    }
    if (place.name.empty()) place.name = invented;
    if (!place.name.empty()) gazetteer.places.push_back(place);
  }
  return gazetteer;
}

void rename(Recipe& recipe, const PlaceName& place, const std::string& name) {
  std::erase_if(recipe.names.given, [&](const GivenName& given) {
    return given.kind == place.kind &&
           (given.name == place.name || glm::distance(given.at, place.at) < 1);
  });
  if (name.find_first_not_of(' ') != std::string::npos)
    recipe.names.given.push_back({name, place.kind, glm::round(place.at)});
}

}  // namespace comarca
