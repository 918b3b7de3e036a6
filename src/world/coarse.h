// Helpers for coarse solves of land that is wider than one map, such as a map's surroundings.
#pragma once

#include "world/plan.h"

namespace comarca {

/// Adapts a recipe to a solve with samples `spacing` metres apart. It has no generated castles or
/// villages, and its forests spread equally far in fewer, larger cells.
Recipe coarsened(Recipe recipe, double spacing);

/// The domain of forests whose first trees depend only on position, on terrain that lies on
/// `lattice`. If `plant` is set, `area` also gets single trees.
ForestDomain boundless_forests(const Recipe& recipe, const Lattice& lattice, const Box& area,
                               bool plant);

/// Completes a solution with `boundless_forests`.
RegionPlan with_forests(const Recipe& recipe, const Solution& solution, const Lattice& lattice,
                        const Box& area, bool plant, const Pipeline& pipeline);

/// The same heights, lakes and fields, resampled onto another lattice.
DrainedTerrain resampled(const DrainedTerrain& terrain, const Lattice& lattice);

}  // namespace comarca
