#pragma once

#include "core/grid.h"
#include "core/hash.h"
#include "core/lattice.h"

namespace comarca {

/// How steep the rock stands, about 1. It varies in patches of every size, and in the bands where
/// folded beds come to the surface. `side` is the map's width.
Grid<float> rock_hardness(Hash seed, double side, const Lattice& lattice);

}  // namespace comarca
