// Places a village's buildings and gardens along its streets.
#pragma once

#include "populate/settlement/villages/village_context.h"

namespace comarca {

/// Places the church, houses and barns along the village's streets, from the centre outward, and
/// lays out the gardens behind them.
void build_plots(Village& village, VillageContext& context);

}  // namespace comarca
