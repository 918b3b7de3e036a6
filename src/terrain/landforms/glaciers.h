// Glacial landforms: troughs, cirques, hanging valleys and skerries.
#pragma once

#include "terrain/erosion/erosion.h"

namespace comarca {

/// The recipe's glacier settings. `describe` gives their meanings, units and limits.
struct GlacierParams {
  double strength = 0;
  double snow_line = 0.45;
  double width = 500;
  double cirques = 0;
  double skerries = 0.5;
};

Params describe(GlacierParams& params);

/// Carves U-shaped troughs down the drainage from the snowfields, and scours the coast into
/// skerries.
ErodedHeights carve_troughs(const GlacierParams& params, Seed seed, float relief, float sea_level,
                            const Domain& domain, const Waterways& planned, ErodedHeights land);

}  // namespace comarca
