// The refinement `streams`: the ground between the solver's samples.
#pragma once

#include "terrain/refine/detail.h"

namespace comarca {

/// Finds the streams that `lattice` can show. The task must outlive the result.
Refiner refine_with_streams(const RefinementTask& task, const Lattice& lattice);

}  // namespace comarca
