// Level beds of hard and soft rock, which stand out as cliffs and benches.
#pragma once

#include "core/grid.h"
#include "core/hash.h"
#include "core/lattice.h"

namespace comarca {

/// Steps each height by its `hardness`, from 0 to 1. A greater height stays greater, so water still
/// runs the same way.
void expose_strata(Grid<float>& height, const Grid<float>& hardness, float relief, Hash seed);

/// The same in thin, gently dipping beds, as far as the lattice is fine enough to show them.
void cut_ledges(Grid<float>& height, const Grid<float>& hardness, const Lattice& lattice,
                Hash seed);

}  // namespace comarca
