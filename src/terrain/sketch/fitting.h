// Makes eroded land keep the promises of the sketch.
#pragma once

#include "terrain/erosion/erosion.h"

namespace comarca {

/// Brings crests and valley floors to their heights, levels plains, sinks seas and closes the rims
/// of lakes. Erosion has come near all that, so this only corrects, and keeps its forms.
ErodedHeights fit_to_sketch(const BaseLand& base, float relief, float sea_level,
                            const Waterways& planned, ErodedHeights land);

/// Keeps the sea off the lines of sketched roads, with a spit of land where it must.
ErodedHeights raise_causeways(const Strokes& roads, float sea_level, ErodedHeights land);

/// Sinks the beds of the sketched lakes, and of the valleys that open on them.
ErodedHeights sink_sketched_lakes(const BaseLand& base, float sea_level, const Domain& domain,
                                  ErodedHeights land);

}  // namespace comarca
