// The size, relief and resolution of the map.
#pragma once

#include "core/geometry/lattice.h"
#include "core/pipeline/params.h"

#include <bit>

namespace comarca {

/// How far an endless world extends from the origin in each direction, in metres.
constexpr double endless_reach = 1e8;

/// The recipe's map settings. `describe` gives their meanings and limits.
struct MapParams {
  glm::dvec2 size{4096, 4096};  ///< metres
  double relief = 800;          ///< metres from the lowest possible height to the highest
  double floor = 0;             ///< the altitude of height 0, in metres
  int resolution = 1025;        ///< output samples along the longer side
  int grid = 513;               ///< simulation samples along the longer side
  bool endless = false;

  Box box() const { return {{0, 0}, size}; }
  /// The bounds of the whole world.
  Box limits() const { return endless ? Box().grown(endless_reach) : box(); }
  /// The lattice of the view and of exports.
  Lattice output_lattice() const { return lattice_over(box(), resolution); }
  /// The lattice that the simulation runs on. It does not depend on `resolution`.
  Lattice solve_lattice() const {
    if (!endless) return lattice_over(box(), grid);
    return lattice_over(Box{{0, 0}, glm::dvec2(side())},
                        int(std::bit_ceil(unsigned(grid - 1))) + 1);
  }
  /// The size of the land that counts refer to: the map, or a region.
  glm::dvec2 tile() const { return endless ? glm::dvec2(side()) : size; }
  /// The longer side, which is the width of an endless world's square regions.
  double side() const { return std::max(size.x, size.y); }
};

Params describe(MapParams& params);

}  // namespace comarca
