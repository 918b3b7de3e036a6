// Ways to try `count` evenly spread places in each `tile` of the world, as far as they lie in
// `area`.
#pragma once

#include <functional>

#include "vegetation/trees.h"

namespace comarca {

/// Adds a tree at the place to the list, or does not. It is called from several threads.
using Attempt = std::function<void(glm::dvec2 place, Random& random, std::vector<Tree>& planted)>;

/// The points of a jittered hexagonal grid.
std::vector<Tree> plant_on_grid(int count, glm::dvec2 tile, const Box& area, Hash seed,
                                const Attempt& attempt);

/// The first points of a low-discrepancy sequence, so that a greater count keeps them all.
std::vector<Tree> plant_in_sequence(int count, glm::dvec2 tile, const Box& area, Hash seed,
                                    const Attempt& attempt);

}  // namespace comarca
