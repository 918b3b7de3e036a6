#pragma once

#include "land/constraints.h"

namespace comarca {

/// The coast of a map of `size`. `coast` tilts the land down to the south, and `island` lowers it
/// toward every edge; both run from 0 to 1.
Coastline map_coastline(Hash seed, glm::dvec2 size, double coast, double island, double ragged);

}  // namespace comarca
