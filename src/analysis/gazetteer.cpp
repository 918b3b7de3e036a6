#include "analysis/gazetteer.h"

#include <fmt/format.h>
#include <algorithm>
#include <map>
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
  Hash id = 0;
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

std::vector<Landmark> find_landmarks(const Recipe& recipe, const DrainedTerrain& terrain,
                                     const Settlement& settlement) {
  const double least_river = recipe.map.side() / 4;  // metres
  std::vector<Landmark> all;
  std::array<int, place_kind_names.size()> counts{};
  const auto add = [&](PlaceKind kind, Hash id, glm::dvec2 at, Stroke shape) -> Landmark& {
    return all.emplace_back(Landmark{
        .place = {kind, counts[int(kind)]++, "", at}, .shape = std::move(shape), .id = id});
  };
  for (const Village& village : settlement.villages) {
    add(PlaceKind::village, village.id, on_map(village.position),
        {.points = {on_map(village.position)}})
        .setting = setting_of(village);
  }
  for (const Castle& castle : settlement.castles)
    add(PlaceKind::castle, castle.id, on_map(castle.position),
        {.points = {on_map(castle.position)}});
  for (const River& river : terrain.rivers) {
    const Path course = on_map(river.points);
    add(PlaceKind::river, river.id, course[course.size() / 2], {StrokeKind::river, course})
        .is_notable = distances_along(course).back() > least_river;
  }
  for (const Lake& lake : terrain.lakes)
    add(PlaceKind::lake, lake.id, centroid_of(lake.outline), {StrokeKind::lake, lake.outline});
  return all;
}

/// Caves and arches. No name is invented for a tunnel.
std::vector<Landmark> find_rock_landmarks(const RockSites& sites) {
  std::vector<Landmark> all;
  for (int i = 0; const Passage& passage : sites.passages) {
    const glm::dvec2 mouth = on_map(passage.mouth().floor);
    all.push_back({{PlaceKind::cave, i++,
                    passage.is_tunnel && passage.name.empty() ? "Tunnel" : passage.name, mouth},
                   {.points = {mouth}},
                   Setting::plain,
                   !passage.is_tunnel});
  }
  for (int i = 0; const Arch& arch : sites.arches)
    all.push_back({{PlaceKind::arch, i++, arch.name, (arch.line.front() + arch.line.back()) / 2.0},
                   {.points = arch.line}});
  return all;
}

/// The landmark of a name's kind that lies nearest to it, and its distance; null if none is within
/// reach.
std::pair<Landmark*, double> landmark_for(const GivenName& given,
                                          std::vector<Landmark>& landmarks) {
  std::pair<Landmark*, double> nearest(nullptr, naming_reach);
  for (Landmark& landmark : landmarks) {
    if (landmark.place.kind != given.kind) continue;
    const double distance = std::min(landmark.shape.nearest(given.at).distance,
                                     glm::distance(landmark.place.at, given.at));
    if (distance < nearest.second) nearest = {&landmark, distance};
  }
  return nearest;
}

void give_name(const GivenName& given, std::vector<Landmark>& landmarks) {
  if (Landmark* landmark = landmark_for(given, landmarks).first) landmark->place.name = given.name;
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

/// Invents names that differ from those which it has invented so far. In an endless world, a name
/// must not depend on which other regions are in view. So each region has its own list of taken
/// names, and regions that touch draw on different parts of the language.
class NameInventor {
 public:
  explicit NameInventor(const Recipe& recipe)
      : seed_(mix(Hash(recipe.seed), "names")),
        language_(recipe.names.language == Language::any ? Language(1 + seed_ % 3)
                                                         : recipe.names.language),
        map_(recipe.map),
        by_region_(map_.endless && recipe.villages.siting == SitingMethod::local) {}

  /// Names a landmark, unless it has a name.
  void name(Landmark& landmark) {
    // Metres. Names are seeded by cells of this size, so a place that moves a little usually keeps
    // its name. Caves and arches do not move, and two may be close together.
    PlaceName& place = landmark.place;
    const double same_place = place.kind >= PlaceKind::cave ? 1 : 256;
    const glm::dvec2 cell = glm::floor(place.at / same_place);
    Random random(mix(mix(seed_, int(place.kind)), std::int64_t(cell.x), std::int64_t(cell.y)));
    const glm::ivec2 region =
        by_region_ ? glm::ivec2(glm::floor(place.at / map_.side() + 0.5)) : glm::ivec2(0);
    const NamePart part =
        by_region_ ? NamePart{(region.x & 1) + 2 * (region.y & 1), 4} : NamePart();
    // A river runs through several regions, so no one region knows all of its rivers.
    const int draws =
        !map_.endless || (by_region_ && place.kind != PlaceKind::river) ? most_draws : 1;
    std::set<std::string>& taken = taken_[{place.kind, region.x, region.y}];
    std::string invented;
    for (int draw = 0; landmark.is_notable && draw < draws; ++draw) {
      invented = invent_name(language_, place.kind, landmark.setting, random.next(), part);
      // Names that begin alike are easily confused, so the first half of the draws also require
      // three new first letters.
      const std::string stem = invented.substr(0, 3);
      if (!taken.contains(invented) && (draw > most_draws / 2 || !taken.contains(stem))) {
        taken.insert({invented, stem});
        break;
      }
    }
    if (place.name.empty()) place.name = invented;
  }

 private:
  static constexpr int most_draws = 24;

  Hash seed_;
  Language language_;
  MapParams map_;
  bool by_region_;
  std::map<std::tuple<PlaceKind, int, int>, std::set<std::string>> taken_;  ///< by kind and region
};

/// A place of the revised world keeps the name that it had, unless a revision gives it one. A new
/// place is named where it was first built, and without regard to other new ones, so that no later
/// revision renames it.
void name_revised(const Recipe& recipe, const RevisionHistory& history,
                  const std::vector<Landmark>& unrevised, const NameInventor& inventor,
                  std::vector<Landmark>& landmarks) {
  for (Landmark& landmark : landmarks) {
    PlaceName& place = landmark.place;
    if (!place.name.empty()) continue;
    const auto old = std::ranges::find_if(unrevised, [&](const Landmark& one) {
      return one.place.kind == place.kind && Hash(one.place.index) + 1 == landmark.id;
    });
    bool is_named = old != unrevised.end();
    if (is_named) place.name = old->place.name;
    for (int i = 0; i < recipe.revisions.size(); ++i) {
      const Stroke& revision = recipe.revisions[i];
      if (history.outcomes[i]->place != std::pair(place.kind, landmark.id)) continue;
      if (!revision.name.empty()) {
        place.name = revision.name;
      } else if (!is_named) {
        Landmark founded{.place = {place.kind, 0, "", revision.points[0]}, .shape = {}};
        NameInventor(inventor).name(founded);
        place.name = founded.place.name;
      }
      is_named = true;
    }
  }
}

bool is_copy(const PlaceName& place, Period period) { return period.wrapped(place.at) != place.at; }

/// Gives each copy of a place the name of the one that lies on the map.
void name_copies(std::vector<Landmark>& landmarks, Period period) {
  constexpr double same_place = 1e-3;  // metres
  for (Landmark& copy : landmarks) {
    if (!is_copy(copy.place, period)) continue;
    const auto own = std::ranges::find_if(landmarks, [&](const Landmark& one) {
      return one.place.kind == copy.place.kind && !is_copy(one.place, period) &&
             period.distance(one.place.at, copy.place.at) < same_place;
    });
    if (own != landmarks.end()) copy.place.name = own->place.name;
  }
}

}  // namespace

std::string Gazetteer::name_of(PlaceKind kind, int index) const {
  for (const std::vector<PlaceName>* list : {&places, &copies}) {
    for (const PlaceName& place : *list) {
      if (place.kind == kind && place.index == index) return place.name;
    }
  }
  return "";
}

Gazetteer name_places(const Region& region) {
  const Recipe& recipe = region.recipe;
  const RevisionHistory* history = region.history.get();
  // The world is named as it was before its revisions, so that none of them changes another name.
  std::vector<Landmark> landmarks =
      find_landmarks(recipe, region.unrevised_terrain(),
                     history != nullptr ? history->settlement : region.settlement);
  std::vector<Landmark> revised = history != nullptr
                                      ? find_landmarks(recipe, region.terrain, region.settlement)
                                      : std::vector<Landmark>();
  std::vector<Landmark> rock = find_rock_landmarks(region.rock_sites);
  Gazetteer gazetteer;
  give_sketched_names(recipe.sketch.shown(), landmarks);
  for (const GivenName& given : recipe.names.given) {
    const auto before = landmark_for(given, given.kind >= PlaceKind::cave ? rock : landmarks);
    const auto after = landmark_for(given, revised);
    if (Landmark* landmark = (after.second < before.second ? after : before).first) {
      landmark->place.name = given.name;
    } else if (!recipe.map.endless) {
      gazetteer.notes.push_back(fmt::format(
          "There is no {} within {} m of {:.0f}, {:.0f} to be named '{}'. Put one there, or remove "
          "the name from `names.given`.",
          place_kind_names[int(given.kind)], naming_reach, given.at.x, given.at.y, given.name));
    }
  }
  NameInventor inventor(recipe);
  const Period period = recipe.map.period();
  for (Landmark& landmark : landmarks) {
    if (!is_copy(landmark.place, period)) inventor.name(landmark);
  }
  name_copies(landmarks, period);
  if (history != nullptr) {
    name_revised(recipe, *history, landmarks, inventor, revised);
    landmarks = std::move(revised);
  }
  // Each is named by itself, so that one that an edit removes renames no other.
  for (Landmark& landmark : rock) NameInventor(recipe).name(landmark);
  landmarks.insert(landmarks.end(), rock.begin(), rock.end());
  for (const Landmark& landmark : landmarks) {
    if (landmark.place.name.empty()) continue;
    (is_copy(landmark.place, period) ? gazetteer.copies : gazetteer.places)
        .push_back(landmark.place);
  }
  for (int i = 0; i < std::ssize(region.markers); ++i) {
    const Marker& marker = region.markers[i];
    gazetteer.places.push_back({PlaceKind::marker, i, recipe.rule_of(marker).name, marker.place});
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
