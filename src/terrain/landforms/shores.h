// Coastal erosion: waves cut headlands back into cliffs, and deposit sand in bays.
#pragma once

#include "terrain/erosion/erosion.h"

namespace comarca {

/// The recipe's shore settings, both from 0 to 1.
struct ShoreParams {
  double cliffs = 0;
  double beaches = 0;
};

Params describe(ShoreParams& params);

/// Cuts sea cliffs and grades beaches. Publishes the field `beach`, and adds it to `sand`. The
/// heights change only if `land.reshaped` is set already.
/// The cliffs' edges are blurred by `brink_cells`, without which they show the grid.
ErodedHeights work_shores(const ShoreParams& params, double brink_cells, Seed seed, float sea_level,
                          const Domain& domain, ErodedHeights land);

}  // namespace comarca
