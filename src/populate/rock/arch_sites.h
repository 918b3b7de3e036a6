// Siting arches: off headlands, and along thin ridges.
#pragma once

#include "populate/rock/arch.h"
#include "populate/rock/prospect.h"
#include "populate/rock/rock_params.h"

namespace comarca {

std::vector<Arch> site_arches(const ArchParams& params, const Prospect& land);

}  // namespace comarca
