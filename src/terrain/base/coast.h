// The coast and island shapes of a bounded map.
#pragma once

#include "terrain/base/base_land.h"

namespace comarca {

/// The coastline of a map of `size` metres, from the coast's and the island's keys of `shape`.
Coastline map_coastline(Seed seed, glm::dvec2 size, const ShapeParams& shape);

}  // namespace comarca
