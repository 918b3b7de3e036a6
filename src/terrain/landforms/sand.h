// Sand seas: the smooth sheet of sand that dunes stand on.
#pragma once

#include "terrain/erosion/erosion.h"

namespace comarca {

/// A whole dune's height, as a share of the distance from crest to crest.
constexpr float dune_height_of_spacing = 0.15F;

/// Buries the low ground under a smooth sheet of sand, which covers about `cover` of the land and
/// leaves the rest as outcrops. Publishes `sand`, on which sampling raises dunes. If those would
/// rise above `relief`, the sheet is thinner, and `dune_height` is published to lower them.
ErodedHeights drift_sand(double cover, double dune_spacing, float relief, float sea_level,
                         const ErodedHeights& land);

}  // namespace comarca
