// Opens the closed basins of the base land for version 1's erosion.
#pragma once

#include "terrain/erosion/erosion.h"

namespace comarca {

/// Returns the metres by which to lower the base land so that its closed basins drain through
/// passes. Otherwise each would silt up to its brim, as a plain without valleys.
Field cut_passes(const ErosionTask& task, const Lattice& lattice, Seed seed);

}  // namespace comarca
