// Level beds of hard and soft rock, which stand out as cliffs and benches.
#pragma once

#include "core/geometry/grid.h"
#include "core/geometry/lattice.h"
#include "core/geometry/seed.h"

namespace comarca {

/// Terraces the heights into thick beds, as strongly as `hardness` (0 to 1) says. The mapping is
/// monotonic in height, so water still runs the same way.
void expose_strata(Grid<float>& height, const Grid<float>& hardness, float relief, Seed seed);

/// Like `expose_strata`, for thin, gently folded beds. Beds too thin for the lattice to resolve are
/// left out.
void cut_ledges(Grid<float>& height, const Grid<float>& hardness, const Lattice& lattice,
                Seed seed);

}  // namespace comarca
