// The coast and island shapes of a bounded map.
#pragma once

#include "terrain/base/constraints.h"

namespace comarca {

/// The coastline of a map of `size` metres. `coast` tilts the land down to the south, `island`
/// lowers it toward every edge, and `ragged` breaks that island into lobes. All run from 0 to 1.
Coastline map_coastline(Hash seed, glm::dvec2 size, double coast, double island, double ragged);

}  // namespace comarca
