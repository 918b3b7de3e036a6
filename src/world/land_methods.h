// The methods that carve the base land. Each is a list of stages, chosen from one table.
#pragma once

#include "core/pipeline.h"
#include "world/recipe.h"

namespace comarca {

/// Connects the stages of the recipe's method: running water, then the other landforms that the
/// recipe asks for, and last the corrections that keep planned and sketched water in place.
Lazy<Land> carve_land(const Recipe& recipe, const Domain& domain, const Lazy<BaseLand>& base,
                      const Lazy<Waterways>& planned, const Pipeline& pipeline);

}  // namespace comarca
