// Point distributions for trees. Each function tries about `count` evenly spread places for each
// `tile` of the world, and returns the trees planted at those places that lie in `area`.
#pragma once

#include <functional>

#include "populate/vegetation/trees.h"

namespace comarca {

/// Decides whether to plant at `place`, and if so appends to `planted`. Called from several
/// threads.
using Attempt = std::function<void(glm::dvec2 place, Random& random, std::vector<Tree>& planted)>;

using TreeDistribution = std::vector<Tree> (*)(int count, glm::dvec2 tile, const Box& area,
                                               Hash seed, const Attempt& attempt);

/// The trees of all `parts` in one list.
std::vector<Tree> joined(const std::vector<std::vector<Tree>>& parts);

/// Tries the first points of a low-discrepancy sequence, so a greater `count` only adds trees.
std::vector<Tree> plant_in_sequence(int count, glm::dvec2 tile, const Box& area, Hash seed,
                                    const Attempt& attempt);

}  // namespace comarca
