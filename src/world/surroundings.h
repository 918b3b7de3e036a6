// The land beyond a bounded map. It is for display only, and never exported.
#pragma once

#include "world/plan.h"
#include "world/region.h"

namespace comarca {

/// The land in `area` round a solved map, with samples `spacing` apart. The map's noise goes on, is
/// eroded if `eroded` is set, and is then bent to meet the map's edge. It has forests, lakes and
/// the sea, and no rivers or buildings.
RegionPlan plan_surroundings(const Region& map, const Box& area, double spacing, bool eroded,
                             const Pipeline& pipeline);

}  // namespace comarca
