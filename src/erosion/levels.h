// The ever finer grids that erosion runs on.
#pragma once

#include "core/field.h"
#include "land/domain.h"

namespace comarca {

/// The coarser lattice, nested in `lattice`, that a preview stops at.
Lattice draft_lattice(const Lattice& lattice);

/// The lattices from coarse to fine, down to the domain's spacing. Each has a margin that takes the
/// artefacts of the rim, where water leaves at a fixed height, and that is never shown.
std::vector<Lattice> plan_levels(const Domain& domain);

/// The share of all the work that is done when `share` of that on `level` is. Each level has four
/// times the cells of the one before.
inline float share_done(const Domain& domain, const Lattice& level, float share) {
  return float(square(domain.spacing / level.spacing)) * blend(0.25F, 1.0F, share);
}

/// Presses back what stands above `knee`, the more the higher, so that no top is flattened and none
/// reaches `ceiling`. Ridges may have risen past the relief.
void fit_under(Grid<float>& height, float knee, float ceiling);

/// A quick blur of a grid on `lattice` over about `reach` metres, by way of the means of blocks.
/// The blocks are aligned to the world, so neighbouring regions get the same values.
Grid<float> regional_mean(const Grid<float>& grid, const Lattice& lattice, double reach);

}  // namespace comarca
