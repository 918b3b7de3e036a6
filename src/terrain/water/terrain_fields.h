// Fields derived from the heights and the drainage: flow, wetness, curvature and others.
#pragma once

#include "terrain/base/fields.h"

namespace comarca {

/// Adds the fields listed below to `fields`. `area` is the drainage area in cells, and
/// `fields` must hold `sediment` already. All but the slopes run from 0 to 1.
///
///   flow                     logarithmic in drainage area
///   wetness                  high where much water gathers on little slope
///   curvature                0 in a gully, 0.5 on a plane, 1 on a ridge
///   bareness                 how freely fine detail may change the ground
///   slope_east, slope_south  the gradient, a little smoothed
void publish_terrain_fields(const Grid<float>& height, const Grid<float>& area,
                            const Grid<float>& lake_level, Fields& fields);

}  // namespace comarca
