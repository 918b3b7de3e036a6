#pragma once

#include "water/lakes.h"

#include <functional>

namespace comarca {

/// From source to mouth. A point's y is the water's surface, which never rises downstream.
struct River {
  std::vector<glm::dvec3> points;
  std::vector<double> widths;
  glm::dvec2 outfall{0};  ///< where its water leaves the rivers that were traced with it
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

/// Swings a river from side to side, in bends at least `shortest` metres long. `room(point, swing)`
/// says how much of a swing the valley allows, from 0 to 1.
void meander(River& river, double shortest, const RiverRules& rules,
             const std::function<double(int, glm::dvec2)>& room);

/// Larger rivers that are there already. They also drain the lakes.
struct Confluences {
  const std::vector<River>& rivers;
  const Mask& cells;  ///< a stream that reaches one of these joins them
};

/// Follows the drainage. Each river ends in the sea, in a lake, on the rim or on a point of a
/// river earlier in the list, and one leaves each lake.
std::vector<River> trace_rivers(const Field& ground, const Drainage& drainage,
                                const Hollows& hollows, const RiverRules& rules,
                                const Confluences* trunks);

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
