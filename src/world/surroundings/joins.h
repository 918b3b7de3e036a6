// Joins the land and the forests beyond a bounded map to those on its edge.
#pragma once

#include "populate/vegetation/woods.h"

namespace comarca {

/// `coastline`, which also lowers the high ground beyond `map`. Noise that is stretched to fill the
/// relief on `survey` rises higher elsewhere, where the relief would cut its peaks off flat.
Coastline with_lowered_peaks(const Coastline& coastline, const BaseLand& base,
                             const Lattice& survey, const Box& map);

/// Bends `land` to meet the edge of `map`, which covers `box`. The difference in height at the edge
/// is spread outward, and its fine detail fades first. `sea_goes_on` continues the sea outward from
/// the edge, for an imported coast that the noise does not match.
ErodedHeights bend_to_map(ErodedHeights land, const DrainedTerrain& map, const Box& box,
                          bool sea_goes_on);

/// The forest cells of `beyond`, with the forests and clearings on the edge of `map` carried a few
/// cells outward.
Mask continue_forests(const Woods& beyond, const Woods& map, Seed seed);

}  // namespace comarca
