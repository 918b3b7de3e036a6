// The bowls that small glaciers dig under the summits.
#pragma once

#include "terrain/landforms/glaciers.h"

namespace comarca {

/// Digs cirques above the snow line, and publishes their floors as the field `scoured`.
ErodedHeights dig_cirques(const GlacierParams& params, Seed seed, float relief, ErodedHeights land);

}  // namespace comarca
