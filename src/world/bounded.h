// The domain and constraints of a map with edges.
#pragma once

#include "world/plan.h"

namespace comarca {

/// The places that are tried for trees over the whole map.
int tree_attempts(const Recipe& recipe);

/// Whether a bounded map has so many trees that only those of the area asked for are planted.
bool plants_by_area(const Recipe& recipe);

RegionPlan plan_map(Recipe recipe, const Box& area, Effort effort, const Pipeline& pipeline);

/// What a bounded map's recipe decides before a solve.
Constraints map_constraints(const Recipe& recipe, const Domain& domain, const Pipeline& pipeline);

}  // namespace comarca
