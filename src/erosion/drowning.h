#pragma once

#include "erosion/erosion.h"
#include "erosion/network.h"

namespace comarca {

/// Lowers stretches of valley behind a sill, so that lakes drown them and their side valleys. The
/// stretches are those that are planned or, where lakes are free, the gentlest of the network.
Land drown_valleys(double basins, float relief, float sea_level, const Domain& domain,
                   const Waterways& planned, const Network& network, Land land);

/// Makes every planned river run in a valley again, after whatever has been done to the land.
Land restore_waterways(float sea_level, const Domain& domain, const Waterways& planned, Land land);

}  // namespace comarca
