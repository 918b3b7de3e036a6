// The multigrid of ever finer lattices that erosion runs on, and helpers that its methods share.
#pragma once

#include "core/geometry/field.h"
#include "terrain/base/domain.h"

namespace comarca {

/// The lattice that a preview stops at: `lattice`, halved until it is at most 160 cells across.
Lattice draft_lattice(const Lattice& lattice);

/// The lattices from coarse to fine, down to the domain's spacing. Each has a margin that is never
/// shown, to hide the artefacts of the rim, where water leaves at a fixed height.
std::vector<Lattice> plan_levels(const Domain& domain);

/// The overall progress, from 0 to 1, when `share` of the work on `level` is done. Each level has
/// four times the cells of the one before.
inline float share_done(const Domain& domain, const Lattice& level, float share) {
  return float(square(domain.spacing / level.spacing)) * blend(0.25F, 1.0F, share);
}

/// Soft-clips heights: compresses those above `knee` so that they approach `ceiling` but never
/// reach it. This brings ridges back under the relief without flattening their tops.
void fit_under(Grid<float>& height, float knee, float ceiling);

/// A fast blur over about `reach` metres: averages blocks of cells, blurs those and upsamples. The
/// blocks are aligned to the world, so neighbouring regions get the same values.
Grid<float> regional_mean(const Grid<float>& grid, const Lattice& lattice, double reach);

}  // namespace comarca
