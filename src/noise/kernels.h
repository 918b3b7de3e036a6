// The vectorised noise kernels, and the tables that they read.
#pragma once

#include "noise/octaves.h"

namespace comarca {

/// One noise coordinate's dependence on the columns, or on the rows, of a lattice.
struct Axis {
  std::vector<std::uint32_t> cell;
  std::vector<float> fraction;
};

/// An octave laid over a lattice. A sample's noise coordinates u and v are each the sum of a
/// column's part and a row's part, so the kernels need no doubles.
struct OctaveTable {
  float amplitude;
  std::uint32_t seed;
  float warp;  ///< cells moved by a warp value of 1
  Axis u_by_col;
  Axis v_by_row;
  Axis u_by_row;  ///< only simplex, which is skewed, has these two
  Axis v_by_col;
};

OctaveTable tabulate(const Octave& octave, const NoiseParams& params, const Lattice& lattice);

struct NoiseTask {
  NoiseType type;
  Fractal fractal;
  std::vector<OctaveTable> octaves;
  Grid<float> warp_east;  ///< empty without warp
  Grid<float> warp_south;
};

void fill_rows(const NoiseTask& task, int begin, int end, Grid<float>& noise);

}  // namespace comarca
