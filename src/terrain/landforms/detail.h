// Gullies and ledges that are finer than the solver's grid, and so are computed for each sample.
#pragma once

#include "terrain/water/water.h"

namespace comarca {

/// The recipe lists these under `erosion`. Both run from 0 to 1.
struct DetailParams {
  double detail = 0.5;  ///< strength of the gullies
  double ledges = 0;    ///< strength of the thin beds: steps of a few metres in steep rock
};

Params describe(DetailParams& params);

/// The inputs of `add_detail` that come from the recipe.
struct Detail {
  DetailParams params;
  double strata;        ///< 0 to 1: strength of the thick beds, which form cliffs and benches
  double grid_spacing;  ///< metres between samples of the solver's finest grid
};

inline auto members_of(const Detail& detail) {
  const auto& [params, strata, grid_spacing] = detail;
  return std::tie(params, strata, grid_spacing);
}

/// Adds gullies, strata and ledges to `height` where the ground is bare, and the ribs between the
/// gullies to `curvature`. `relief` is in metres.
void add_detail(const Detail& detail, Hash world_seed, double relief, const DrainedTerrain& terrain,
                const Lattice& lattice, Grid<float>& height, Grid<float>& curvature);

}  // namespace comarca
