// Streams that are finer than the solver's grid.
#pragma once

#include "core/geometry/seed.h"
#include "terrain/refine/reaches.h"

namespace comarca {

/// A rill depends on the ground within this many cells of its lattice.
constexpr int rill_radius = 18;

/// Drains `surface`, and returns its streams. Those within `rill_radius` cells of the rim are left
/// out or wrong; the others depend only on their position. `weakness` lies on the same lattice.
Reaches find_rills(const Field& surface, const Grid<float>& weakness, Seed seed);

}  // namespace comarca
