// Carves lake basins into eroded valleys, and repairs the valleys of planned rivers.
#pragma once

#include "terrain/erosion/erosion.h"
#include "terrain/erosion/network.h"

namespace comarca {

/// Deepens stretches of valley behind a sill, so that lakes flood them and their side valleys. The
/// stretches are the planned basins and, with `Lakes::free`, the gentlest of the drainage network.
/// `basins`, from 0 to 1, scales the number of the latter.
ErodedHeights carve_lake_basins(double basins, float relief, float sea_level, const Domain& domain,
                                const Waterways& planned, const Network& network,
                                ErodedHeights land);

/// Reopens the valley of every planned river, which later stages may have filled or undercut.
ErodedHeights restore_waterways(float sea_level, const Domain& domain, const Waterways& planned,
                                ErodedHeights land);

}  // namespace comarca
