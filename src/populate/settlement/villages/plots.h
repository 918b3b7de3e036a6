#pragma once

#include "populate/settlement/villages/locality.h"

namespace comarca {

/// Builds the church, houses and barns along the village's ways, from the middle outward, and lays
/// out the gardens behind them.
void build_plots(Village& village, Locality& locality);

}  // namespace comarca
