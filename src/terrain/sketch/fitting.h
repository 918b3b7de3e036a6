// Corrects the eroded land so that it matches the sketch.
#pragma once

#include "terrain/erosion/erosion.h"

namespace comarca {

/// Brings crests and valley floors to their sketched heights, levels plains, sinks seas and closes
/// the rims of lakes. The corrections are small, so the eroded landforms survive.
ErodedHeights fit_to_sketch(const BaseLand& base, float relief, float sea_level,
                            const Waterways& planned, ErodedHeights land);

/// Raises a causeway wherever a sketched road would run through the sea.
ErodedHeights raise_causeways(const Strokes& roads, float sea_level, ErodedHeights land);

/// Lowers the beds of the sketched lakes, and of the valleys that open on them.
ErodedHeights sink_sketched_lakes(const BaseLand& base, float sea_level, const Domain& domain,
                                  ErodedHeights land);

}  // namespace comarca
