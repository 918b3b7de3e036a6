// Reconciles the water levels of sketched rivers that meet.
#pragma once

#include "terrain/base/constraints.h"

namespace comarca {

/// Where sketched rivers cross or run side by side at different levels, or one crosses itself,
/// lowers the higher water to the lower, so that none stands on an embankment. Lakes keep their
/// level: a river that would then lie under a lake downstream ends at the river that it met.
/// `side` is the map's width in metres.
void level_confluences(Waterways& planned, double side);

}  // namespace comarca
