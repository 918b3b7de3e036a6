// The land beyond a bounded map. It is for display only, and never exported.
#pragma once

#include "world/plan.h"
#include "world/region.h"

namespace comarca {

/// Plans the land in `area` around a solved map, with samples `spacing` metres apart. The map's
/// noise is continued, eroded if `eroded` is set, and then bent to meet the map's edge. The result
/// has forests, lakes and the sea, but no rivers or buildings.
RegionPlan plan_surroundings(const Region& map, const Box& area, double spacing, bool eroded,
                             const Pipeline& pipeline);

}  // namespace comarca
