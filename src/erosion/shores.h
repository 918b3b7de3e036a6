// The work of waves: they cut headlands back into cliffs, and lay the sand down in bays.
#pragma once

#include "erosion/erosion.h"

namespace comarca {

struct ShoreParams {
  double cliffs = 0;
  double beaches = 0;
};

Params describe(ShoreParams& params);

/// Publishes `beach`, and adds it to `sand`. Land that nothing else has reshaped keeps its heights.
Land work_shores(const ShoreParams& params, Hash seed, float sea_level, const Domain& domain,
                 Land land);

}  // namespace comarca
