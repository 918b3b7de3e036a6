// The tables that choose between methods: an erosion's list of stages, the refinement, and the
// distribution of trees. Only methods.cpp includes `retired/`.
#pragma once

#include "core/pipeline/pipeline.h"
#include "recipe/recipe.h"

namespace comarca {

/// Connects the stages of the recipe's method: running water, then the other landforms that the
/// recipe asks for, and last the corrections that keep planned and sketched water in place.
Lazy<ErodedHeights> carve_land(const Recipe& recipe, const Domain& domain,
                               const Lazy<BaseLand>& base, const Lazy<Waterways>& planned,
                               const Pipeline& pipeline);

/// The function that a recipe's `erosion.refinement` names.
Refine refinement(RefinementMethod method);

/// The function that a recipe's `trees.spacing` names.
TreeDistribution tree_distribution(Spacing spacing);

}  // namespace comarca
