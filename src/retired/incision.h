// The erosion method `incision`, which version 1 recipes use.
#pragma once

#include "terrain/erosion/erosion.h"

namespace comarca {

/// Erodes the base land by simulating stream-power incision for a fixed number of time steps.
ErodedHeights incise(const ErosionParams& params, Seed seed, float relief, float sea_level,
                     const Domain& domain, const BaseLand& base, const Waterways& planned,
                     Job& job);

}  // namespace comarca
