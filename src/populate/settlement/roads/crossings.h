// Finds where a path crosses rivers, and straightens it there for a bridge or a ford.
#pragma once

#include <vector>

#include "core/geometry/shape_index.h"
#include "terrain/base/constraints.h"

namespace comarca {

/// Builds a spatial index of the rivers at their drawn width, which for a brook is more than its
/// true width. A segment's tag is its true width in decimetres.
ShapeIndex index_rivers(const std::vector<River>& rivers);

/// The dimensions of the bridges and fords of one class of road.
struct CrossingRules {
  const ShapeIndex& rivers;
  double abutment;         ///< metres that a bridge reaches past the water's edge
  double clearance;        ///< metres from a river's surface up to the deck
  double widest_ford = 0;  ///< metres: narrower streams are forded
};

/// The rules for main roads, which never ford.
inline CrossingRules road_crossings(const ShapeIndex& rivers) {
  return {.rivers = rivers, .abutment = 5, .clearance = 2.4};
}

/// One river crossing, as the indices of a path's points on the two banks.
struct Span {
  int first;
  int last;
  double water;  ///< the height of the river's surface
  bool ford;
};

/// Moves a path away from rivers that it only runs beside, straightens it where it crosses one, and
/// returns the crossings. The end points do not move.
std::vector<Span> cross_rivers(Path& path, const CrossingRules& rules);

}  // namespace comarca
