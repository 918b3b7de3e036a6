// Parts of the plans for land that is wider than one map.
#pragma once

#include "world/plan.h"

namespace comarca {

/// The recipe for a solve with samples `spacing` apart. Nothing is built, and the same first trees
/// spread as far in fewer, larger steps.
Recipe coarsened(Recipe recipe, double spacing);

/// Adds forests that start alike in every tile of the plane. The solution's terrain lies on
/// `lattice`. If `plant` is set, `area` gets single trees.
RegionPlan with_forests(const Recipe& recipe, const Solution& solution, const Lattice& lattice,
                        const Box& area, bool plant, const Pipeline& pipeline);

/// The same land and water on another lattice.
Terrain resampled(const Terrain& terrain, const Lattice& lattice);

}  // namespace comarca
