// A map whose edges meet. It is solved as one region of an endless world, whose neighbours are
// copies of itself; docs/architecture.md explains how.
#pragma once

#include "world/plan.h"

namespace comarca {

/// Plans the whole map, with a margin of its neighbours. Trees are planted in `planted`.
RegionPlan plan_wrapped_map(const Recipe& recipe, const Box& planted, Effort effort,
                            const Pipeline& pipeline);

}  // namespace comarca
