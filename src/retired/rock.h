// The varying resistance of rock to erosion.
#pragma once

#include "core/geometry/grid.h"
#include "core/geometry/lattice.h"
#include "core/geometry/seed.h"

namespace comarca {

/// A factor on the steepness of slopes, about 1 on average. It varies in patches of every size, and
/// in bands where folded beds crop out. `side` is the map's width in metres.
Grid<float> rock_hardness(Seed seed, double side, const Lattice& lattice);

}  // namespace comarca
