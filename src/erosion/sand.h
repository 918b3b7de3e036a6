#pragma once

#include "erosion/erosion.h"

namespace comarca {

/// Buries the low ground under a smooth sheet of sand, which covers about `cover` of the land and
/// leaves the rest as outcrops. Publishes `sand`, on which sampling raises dunes.
Land drift_sand(double cover, double dune_spacing, float sea_level, Land land);

}  // namespace comarca
