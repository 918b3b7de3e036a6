// Gullies that run down slopes. They are a function of position and slope, so a large export or a
// close view has detail where it would otherwise have blur.
#pragma once

#include "core/geometry/grid.h"
#include "core/geometry/lattice.h"
#include "core/geometry/seed.h"

namespace comarca {

/// The inputs of `sample_gullies`. All grids lie on `lattice`, and slopes are rise over run.
struct GullyTask {
  /// metres between the widest gullies; octaves too fine for the lattice are skipped
  double wavelength;
  Seed seed;
  Lattice lattice;
  Grid<float> slope_east;
  Grid<float> slope_south;
  Grid<float> depth;  ///< the local strength of the gullies, 0 to 1
};

/// The output of `sample_gullies`, on the task's lattice.
struct Gullies {
  Grid<float> height;  ///< metres to add
  Grid<float> crest;   ///< about -1 in a gully to 1 on a rib
};

Gullies sample_gullies(const GullyTask& task);

}  // namespace comarca
