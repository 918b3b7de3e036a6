// Keeps the small forms from moving the shores of the sea and the lakes.
#pragma once

#include "terrain/water/water.h"

namespace comarca {

/// Limits `height` so that dry ground stays dry and wet ground wet, or it would have puddles and
/// dams. `smooth` is the same ground without its small forms.
void hold_shoreline(const DrainedTerrain& terrain, const Lattice& lattice,
                    const Grid<float>& smooth, Grid<float>& height);

}  // namespace comarca
