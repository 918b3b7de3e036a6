// Gullies that run down slopes. They are a function of position and slope, so a large export or a
// close view has detail where it would otherwise have blur.
#pragma once

#include "core/grid.h"
#include "core/hash.h"
#include "core/lattice.h"

namespace comarca {

struct GullyTask {
  double wavelength;  ///< metres between the widest; those too fine for the lattice are left out
  Hash seed;
  Lattice lattice;
  Grid<float> slope_east;
  Grid<float> slope_south;
  Grid<float> depth;  ///< 0 to 1
};

struct Gullies {
  Grid<float> height;  ///< metres to add
  Grid<float> crest;   ///< about -1 in a gully to 1 on a rib
};

Gullies sample_gullies(const GullyTask& task);

}  // namespace comarca
