#pragma once

#include "core/lattice.h"
#include "core/params.h"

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
  Lattice solve_lattice() const { return lattice_over(box(), grid); }
};

Params describe(MapParams& params);

}  // namespace comarca
