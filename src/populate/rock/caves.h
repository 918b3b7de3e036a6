// Siting caves, and laying out their corridors.
#pragma once

#include "populate/rock/passage.h"
#include "populate/rock/prospect.h"
#include "populate/rock/rock_params.h"

namespace comarca {

std::vector<Passage> site_caves(const CaveParams& params, const Prospect& land);

}  // namespace comarca
