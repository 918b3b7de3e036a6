// Gullies and ledges that are finer than the solver's grid, and so are computed for each sample.
#pragma once

#include "terrain/water/water.h"

namespace comarca {

/// The recipe lists these under `erosion`. Both run from 0 to 1.
struct DetailParams {
  double detail = 0.5;
  double ledges = 0;
};

Params describe(DetailParams& params);

/// The inputs of `add_detail` that come from the recipe.
struct Detail {
  DetailParams params;
  double strata;
  double grid_spacing;  ///< metres: of the solver's finest grid
};

inline auto members_of(const Detail& detail) {
  const auto& [params, strata, grid_spacing] = detail;
  return std::tie(params, strata, grid_spacing);
}

/// Adds gullies and strata to `height`, and the gullies' share to `curvature`.
void add_detail(const Detail& detail, Hash world_seed, double relief, const DrainedTerrain& terrain,
                const Lattice& lattice, Grid<float>& height, Grid<float>& curvature);

}  // namespace comarca
