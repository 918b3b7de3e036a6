// The tree distribution `grid`, which version 1 recipes use.
#pragma once

#include "populate/vegetation/spacing.h"

namespace comarca {

/// Tries the points of a jittered hexagonal grid.
std::vector<Tree> plant_on_grid(int count, glm::dvec2 tile, const Box& area, Hash seed,
                                const Attempt& attempt);

}  // namespace comarca
