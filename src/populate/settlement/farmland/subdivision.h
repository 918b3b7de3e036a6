// Splits land into fields by recursive bisection. A cut leaves a side at a right angle, so fields
// stand square to their lanes and streams and meet in T-junctions. On a slope it bends to the
// contour or to the fall line.
#pragma once

#include <functional>
#include <vector>

#include "core/base/hash.h"
#include "core/geometry/polygon.h"

namespace comarca {

/// A polygon with holes: the outer ring first, then the holes.
using Tract = std::vector<Path>;

/// Groups rings, as `outlines_above` gives them, into outer rings with their holes.
std::vector<Tract> tracts_of(std::vector<Path> rings);

/// The output of `subdivide`.
struct Subdivision {
  std::vector<Path> parcels;
  std::vector<Path> cuts;  ///< each lies between two parcels
};

/// What `subdivide` needs to know of the land, as functions of position.
struct SubdivisionRules {
  std::function<glm::dvec2(glm::dvec2)> gradient;  ///< of the ground, rise over run
  std::function<double(glm::dvec2)> area;  ///< square metres that a parcel there should have
};

/// Cuts a tract in two, recursively, until the pieces are small enough, and appends them to
/// `result`. A piece that still has a hole is dropped.
void subdivide(Tract tract, const SubdivisionRules& rules, Random& random, Subdivision& result);

/// Cuts a parcel lengthwise into strips about `width` metres wide.
std::vector<Path> cut_strips(const Path& parcel, glm::dvec2 along, double width, Random& random);

/// The dominant direction of a polygon's sides, in which long sides count most.
glm::dvec2 long_axis_of(const Path& polygon);

}  // namespace comarca
