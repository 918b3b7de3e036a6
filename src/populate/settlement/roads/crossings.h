// Straight bridges and fords.
#pragma once

#include <vector>

#include "core/geometry/shape_index.h"
#include "terrain/base/constraints.h"

namespace comarca {

/// The rivers as wide as they are drawn, for a brook is widened to the usual distance between
/// samples. A segment's tag is its true width in decimetres.
ShapeIndex index_rivers(const std::vector<River>& rivers);

/// How one kind of way crosses rivers.
struct CrossingRules {
  const ShapeIndex& rivers;
  double abutment;         ///< metres that a bridge reaches past the water's edge
  double clearance;        ///< metres from a river's surface up to the deck
  double widest_ford = 0;  ///< metres: narrower streams are forded
};

inline CrossingRules road_crossings(const ShapeIndex& rivers) {
  return {.rivers = rivers, .abutment = 5, .clearance = 2.4};
}

/// The points of a path from one bank to the other.
struct Span {
  int first;
  int last;
  double water;  ///< the height of the river's surface
  bool ford;
};

/// Moves a path away from the rivers that it only runs beside, and makes it straight where it
/// crosses one. Its ends stay.
std::vector<Span> cross_rivers(Path& path, const CrossingRules& rules);

}  // namespace comarca
