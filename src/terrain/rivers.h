#pragma once

#include "terrain/lakes.h"

namespace comarca {

/// From source to mouth. A point's y is the water's surface, which never rises downstream.
struct River {
  std::vector<glm::dvec3> points;
  std::vector<double> widths;
};

struct RiverRules {
  Hash seed;
  double least_area;  ///< square metres that a stream must drain to be a river
  double width;       ///< metres that a river gains by draining one square kilometre
  double meander;     ///< 0 to 1
  double sea_level;
};

/// The width in metres of a river that drains `area` square metres.
double river_width(double area, const RiverRules& rules);

/// Follows the drainage. Each river ends in the sea, in a lake, on the rim or on a point of a
/// river earlier in the list, and one leaves each lake.
std::vector<River> trace_rivers(const Field& ground, const Drainage& drainage,
                                const Hollows& hollows, const RiverRules& rules);

/// The distance from each sample to the nearest river's edge: negative in the water, and at most
/// `reach`.
Grid<float> bank_distances(const std::vector<River>& rivers, const Lattice& lattice, double reach);

/// Cuts the rivers' beds into `height`. Returns the depth of their water, which is negative on
/// land and passes smoothly through zero at the water's edge.
Grid<float> carve_rivers(const std::vector<River>& rivers, const Lattice& lattice,
                         Grid<float>& height);

/// The depth that stands for land well away from water.
constexpr float dry_depth = -4;

}  // namespace comarca
