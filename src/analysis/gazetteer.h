// The names of a region's villages, castles, rivers, lakes, caves and arches.
#pragma once

#include <string>
#include <vector>

#include "world/region.h"

namespace comarca {

/// A place with a name.
struct PlaceName {
  PlaceKind kind;
  int index;  ///< in the region's list of that kind
  std::string name;
  glm::dvec2 at;  ///< a point that represents the place
};

/// All the named places of a region.
struct Gazetteer {
  std::vector<PlaceName> places;
  std::vector<PlaceName> copies;   ///< of those, beyond the edges of a wrapped map
  std::vector<std::string> notes;  ///< a warning for each of the user's names that matches no place

  /// The name of a place, or an empty string if it has none, as small streams do not.
  std::string name_of(PlaceKind kind, int index) const;
};

/// Names every village, castle, lake, cave, arch and larger river. The user's own names and those
/// of sketched strokes take precedence. An invented name depends on the seed and on where the place
/// lies.
Gazetteer name_places(const Region& region);

/// Records `name` for `place` in the recipe, replacing any that the user gave it before. A blank
/// `name` only removes the old one.
void rename(Recipe& recipe, const PlaceName& place, const std::string& name);

}  // namespace comarca
