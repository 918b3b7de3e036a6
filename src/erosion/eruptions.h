// What volcanoes have done since the streams last worked on them.
#pragma once

#include "erosion/erosion.h"

namespace comarca {

/// Repairs the eroded cones as far as they are young, and adds their craters, side vents and lava
/// flows. Publishes `lava`.
Land erupt(const VolcanoField& volcanoes, float sea_level, const BaseLand& base,
           const Waterways& planned, Land land);

}  // namespace comarca
