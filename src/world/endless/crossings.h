#pragma once

#include "terrain/base/constraints.h"

namespace comarca {

/// Where roads cross the four borders of a region that is solved at `spacing`. A crossing depends
/// only on its border and the trunks, so the regions on both sides find the same one.
std::vector<Crossing> border_crossings(const Waterways& trunks, const Box& core, double spacing);

}  // namespace comarca
