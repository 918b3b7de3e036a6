// The refinement `noise` of versions 1 and 2: gullies and ledges that are computed for each sample.
#pragma once

#include "terrain/refine/detail.h"

namespace comarca {

/// Adds gullies, strata and ledges where the ground is bare. The task must outlive the result.
Refiner refine_with_noise(const RefinementTask& task, const Lattice& lattice);

}  // namespace comarca
