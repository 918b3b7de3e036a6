#pragma once

#include "erosion/erosion.h"

namespace comarca {

/// How far to lower the base so that its closed basins drain through passes. Otherwise each would
/// silt up to its brim, as a plain without valleys.
Field cut_passes(const ErosionTask& task, const Lattice& lattice, Hash seed);

}  // namespace comarca
