// Volcanic landforms that are younger than the erosion: craters, cinder cones and lava flows.
#pragma once

#include "terrain/erosion/erosion.h"

namespace comarca {

/// Restores the eroded cones, more fully the younger they are, and adds their craters, side vents
/// and lava flows. Publishes the field `lava`.
ErodedHeights erupt(const VolcanoField& volcanoes, float sea_level, const BaseLand& base,
                    const Waterways& planned, ErodedHeights land);

}  // namespace comarca
