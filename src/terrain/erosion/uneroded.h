// The stage that takes the place of erosion when it is off.
#pragma once

#include "terrain/erosion/erosion.h"

namespace comarca {

/// The base land without erosion. Only the planned rivers and lake basins are cut into it.
ErodedHeights leave_uneroded(const ErosionParams& params, Seed seed, float relief, float sea_level,
                             const Domain& domain, const BaseLand& base, const Waterways& planned);

}  // namespace comarca
