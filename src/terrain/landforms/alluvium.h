// The floodplains and fans that streams lay down in their valleys.
#pragma once

#include "terrain/erosion/erosion.h"

namespace comarca {

/// Buries the bottoms of the gentler valleys under level floors, with fans where steep streams come
/// out on them. `sediment` runs from 0 to 1, and `valley_size` is in metres. Publishes the fields
/// `sediment`, and `fill`, which gives a floor a sharp edge at any resolution.
ErodedHeights lay_alluvium(double sediment, double valley_size, Hash seed, float sea_level,
                           const Waterways& planned, ErodedHeights land);

}  // namespace comarca
