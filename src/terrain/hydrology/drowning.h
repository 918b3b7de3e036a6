#pragma once

#include "terrain/erosion/erosion.h"
#include "terrain/erosion/network.h"

namespace comarca {

/// Lowers stretches of valley behind a sill, so that lakes drown them and their side valleys. The
/// stretches are those that are planned or, where lakes are free, the gentlest of the network.
ErodedHeights drown_valleys(double basins, float relief, float sea_level, const Domain& domain,
                            const Waterways& planned, const Network& network, ErodedHeights land);

/// Makes every planned river run in a valley again, after whatever has been done to the land.
ErodedHeights restore_waterways(float sea_level, const Domain& domain, const Waterways& planned,
                                ErodedHeights land);

}  // namespace comarca
