// Sand seas: the smooth sheet of sand that dunes stand on.
#pragma once

#include "terrain/erosion/erosion.h"

namespace comarca {

/// A whole dune's height, as a share of the distance from crest to crest.
constexpr float dune_height_of_spacing = 0.15F;

/// Buries the low ground, about the fraction `cover` of the land, under a smooth sheet of sand.
/// Publishes the field `sand`, a mask from 0 to 1 on which sampling raises dunes. If those would
/// rise above `relief`, the sheet is thinner, and the field `dune_height`, a factor from 0 to 1,
/// scales them down. `dune_spacing` (crest to crest), `relief` and `sea_level` are in metres.
ErodedHeights drift_sand(double cover, double dune_spacing, float relief, float sea_level,
                         const ErodedHeights& land);

}  // namespace comarca
