#pragma once

#include <string>
#include <vector>

#include "world/region.h"

namespace comarca {

struct PlaceName {
  PlaceKind kind;
  int index;  ///< in the region's list of that kind
  std::string name;
  glm::dvec2 at;  ///< a place on it
};

struct Gazetteer {
  std::vector<PlaceName> places;
  std::vector<std::string> notes;  ///< of the user's names that fit no place

  /// Empty for a stream that is too small to have a name.
  std::string name_of(PlaceKind kind, int index) const;
};

/// Names every village, castle, lake and larger river. The user's own names and those of sketched
/// strokes come first. An invented name follows from the seed and from where the place lies.
Gazetteer name_places(const Region& region);

/// Writes a name into the recipe, in the place of any that the user gave before.
void rename(Recipe& recipe, const PlaceName& place, const std::string& name);

}  // namespace comarca
