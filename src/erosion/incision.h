#pragma once

#include "erosion/erosion.h"

namespace comarca {

/// Version 1's erosion: the land after streams have cut into it for a fixed number of steps.
Land incise(const ErosionParams& params, Hash seed, float relief, float sea_level,
            const Domain& domain, const BaseLand& base, const Waterways& planned, Job& job);

}  // namespace comarca
