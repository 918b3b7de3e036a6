// Where roads pass from one region of an endless world into the next.
#pragma once

#include "terrain/base/constraints.h"

namespace comarca {

/// Finds where roads cross the four borders of the region `core`, which is solved at `spacing`. A
/// crossing depends only on its border and the trunk rivers, so both regions find the same one. A
/// wrapped map has no borders across an axis that does not wrap.
std::vector<Crossing> border_crossings(const Waterways& trunks, const Box& core, double spacing,
                                       Period period);

}  // namespace comarca
