// Traces rivers from the drainage as smooth curves, and carves their beds.
#pragma once

#include "terrain/water/lakes.h"

#include <functional>

namespace comarca {

/// The settings that decide which streams are rivers, and their shape.
struct RiverRules {
  Seed seed;
  double least_area;  ///< square metres that a stream must drain to be a river
  double width;       ///< metres that a river gains by draining one square kilometre
  double meander;     ///< 0 to 1
  double sea_level;   ///< metres, or `no_water`
  double banks = 0;   ///< `WaterParams::banks`
};

/// A brook's width, as a share of `RiverRules::width`, when it drains one square kilometre.
constexpr double brook_share = 0.44;

/// The width in metres of a river that drains `area` square metres.
double river_width(double area, const RiverRules& rules);

/// The inverse: the square metres that a river of `width` drains. `unit_width` is
/// `RiverRules::width`.
double catchment_of(double width, double unit_width);

/// A river's speed in metres per second on a `grade` (rise over run).
inline double river_speed(double grade) {
  constexpr double slowest = 0.4;
  constexpr double fastest = 3;
  constexpr double speed_per_root_grade = 6;
  return std::min(slowest + speed_per_root_grade * std::sqrt(grade), fastest);
}

/// Adds meanders with a wavelength of at least `shortest` metres. `room(point, swing)` returns the
/// share of the offset `swing` that the valley allows at that point, from 0 to 1.
void meander(River& river, double shortest, const RiverRules& rules,
             const std::function<double(int, glm::dvec2)>& room);

/// Traces rivers along the drainage. Each ends in the sea, in a lake, on the map's edge, on a point
/// of a river earlier in the list, or on a planned river at a cell marked in `floors`. Each lake
/// gets an outflow, unless the lakes are planned and have their rivers already.
std::vector<River> trace_rivers(const Field& ground, const Drainage& drainage,
                                const Hollows& hollows, const RiverRules& rules,
                                const Waterways& planned, const Mask& floors);

/// The distance from each sample to the nearest river's edge: negative in the water, and at most
/// `reach`.
Grid<float> bank_distances(const std::vector<River>& rivers, const Lattice& lattice, double reach);

struct RiverBeds {
  /// The depth of the water, which is negative on land and passes smoothly through zero at its
  /// edge.
  Grid<float> depth;
  Grid<float> bars{};  ///< 1 on the gravel inside a bend. Empty without natural banks
};

/// Cuts the rivers' beds into `height`. `still_water` gives the level of the lake or sea at a
/// place. With a `bank_seed`, the banks are natural: steep outside the bends, and low bars inside
/// them.
RiverBeds carve_rivers(const std::vector<River>& rivers, const Lattice& lattice,
                       const std::function<float(glm::dvec2)>& still_water,
                       std::optional<Seed> bank_seed, Grid<float>& height);

/// The depth that stands for land well away from water.
constexpr float dry_depth = -4;

}  // namespace comarca
