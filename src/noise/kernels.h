// The vectorised noise kernels, and the tables that they read.
#pragma once

#include "noise/octaves.h"

namespace comarca {

/// A noise coordinate, tabulated for each column or each row of a lattice as a cell and a fraction.
struct Axis {
  std::vector<std::uint32_t> cell;
  std::vector<float> fraction;
};

/// An octave's coordinates, precomputed for a lattice. A sample's noise coordinates u and v are
/// each the sum of a column's part and a row's part, so the kernels need no doubles.
struct OctaveTable {
  float amplitude;
  std::uint32_t seed;
  float warp;  ///< noise cells of displacement for a warp value of 1
  Axis u_by_col;
  Axis v_by_row;
  Axis u_by_row;  ///< this and `v_by_col` are empty except for simplex noise, which is skewed
  Axis v_by_col;
  /// The cells after which the gradients repeat toward east and south, or 0. For simplex noise they
  /// count u - v and u + v, since its lattice is then turned to run along the map's axes.
  glm::ivec2 period{0};

  bool repeats() const { return period != glm::ivec2(0); }
};

OctaveTable tabulate(const Octave& octave, const NoiseParams& params, const Lattice& lattice,
                     Period period);

/// Everything that the kernels need to fill one lattice with fractal noise.
struct NoiseTask {
  NoiseType type;
  Fractal fractal;
  std::vector<OctaveTable> octaves;
  Grid<float> warp_east;  ///< domain warp at each sample; empty without warp
  Grid<float> warp_south;
};

/// Fills rows [begin, end) of `noise`, using the best instruction set available.
void fill_rows(const NoiseTask& task, int begin, int end, Grid<float>& noise);

}  // namespace comarca
