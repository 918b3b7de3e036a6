#pragma once

#include "core/picture.h"
#include "water/water.h"

namespace comarca {

/// How the rivers run at each sample: their velocity east and south, from -4 to 4 m/s, and then how
/// white the water is. Falls and rapids stay white for some way downstream.
Picture pack_flow(const Terrain& terrain, const Lattice& lattice);

}  // namespace comarca
