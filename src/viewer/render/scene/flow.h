// The flow map that animates rivers.
#pragma once

#include "core/geometry/picture.h"
#include "terrain/water/water.h"

namespace comarca {

/// The rivers' flow at each sample of `lattice`. Red and green are the velocity east and south,
/// from -4 to 4 m/s. Blue is the amount of white water, which persists for some way downstream of
/// falls and rapids.
Picture pack_flow(const DrainedTerrain& terrain, const Lattice& lattice);

}  // namespace comarca
