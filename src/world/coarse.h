// Helpers for coarse solves of land that is wider than one map, such as a map's surroundings.
#pragma once

#include "world/plan.h"

namespace comarca {

/// Adapts a recipe to a solve with samples `spacing` metres apart. It has no generated castles or
/// villages, and its forests spread equally far in fewer, larger cells.
Recipe coarsened(Recipe recipe, double spacing);

/// Completes a solution with forests whose first trees depend only on position. The solution's
/// terrain lies on `lattice`. If `plant` is set, `area` also gets single trees.
RegionPlan with_forests(const Recipe& recipe, const Solution& solution, const Lattice& lattice,
                        const Box& area, bool plant, const Pipeline& pipeline);

/// The same heights, lakes and fields, resampled onto another lattice.
DrainedTerrain resampled(const DrainedTerrain& terrain, const Lattice& lattice);

}  // namespace comarca
