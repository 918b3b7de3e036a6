#pragma once

#include "core/lattice.h"
#include "core/params.h"

#include <bit>

namespace comarca {

/// Metres from the origin, each way.
constexpr double endless_reach = 1e8;

struct MapParams {
  glm::dvec2 size{4096, 4096};
  double relief = 800;
  double floor = 0;
  int resolution = 1025;
  int grid = 513;
  bool endless = false;

  Box box() const { return {{0, 0}, size}; }
  /// Where the world ends.
  Box limits() const { return endless ? Box().grown(endless_reach) : box(); }
  /// The samples of the picture and of an export.
  Lattice output_lattice() const { return lattice_over(box(), resolution); }
  /// The samples that the simulation runs on, whatever the resolution.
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
