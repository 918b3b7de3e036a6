// The domain and constraints of a map with edges.
#pragma once

#include "world/plan.h"

namespace comarca {

/// The whole of a bounded map.
RegionPlan plan_map(Recipe recipe, Effort effort, const Pipeline& pipeline);

/// What a bounded map's recipe decides before a solve.
Constraints map_constraints(const Recipe& recipe, const Domain& domain, const Pipeline& pipeline);

}  // namespace comarca
