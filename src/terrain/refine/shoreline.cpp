#include "terrain/refine/shoreline.h"

#include "terrain/refine/spline.h"

namespace comarca {
namespace {

/// The level of the lake or the sea at each sample, or `no_water`.
Grid<float> still_levels(const DrainedTerrain& terrain, const Lattice& lattice) {
  std::vector<int> cols(lattice.cols);
  for (int col = 0; col < lattice.cols; ++col)
    cols[col] = terrain.lattice.nearest(lattice.at(col, 0)).x;
  Grid<float> levels(Unfilled(), lattice.cols, lattice.rows);
  for (int row = 0; row < lattice.rows; ++row) {
    const int cell_row = terrain.lattice.nearest(lattice.at(0, row)).y;
    for (int col = 0; col < lattice.cols; ++col)
      levels(col, row) = terrain.still_water_in({cols[col], cell_row});
  }
  return levels;
}

/// 1 on the cells that have a lake's level, and 0.5 where those end.
Grid<float> lake_shares(const DrainedTerrain& terrain, const Lattice& lattice) {
  const Lattice near = spline_support(terrain.lattice, lattice);
  const Grid<float> levels = terrain.lake_level.crop(
      int(near.first_col - terrain.lattice.first_col),
      int(near.first_row - terrain.lattice.first_row), near.cols, near.rows);
  return resample(map_grids([](float level) { return level > no_water ? 1.0F : 0.0F; }, levels),
                  near, lattice, Filter::linear);
}

}  // namespace

void hold_shoreline(const DrainedTerrain& terrain, const Lattice& lattice,
                    const Grid<float>& smooth, Grid<float>& height) {
  constexpr float kept_share = 0.4F;  // of the height over the water, or the depth under it
  // Metres: where the solver's samples are higher, the spline may not dip under water.
  constexpr float freeboard = 0.35F;
  constexpr float release = 4;  // how quickly that limit falls away where they are lower
  // The solver's samples say little about imported land, which is finer.
  const Grid<float> solved =
      terrain.reshaped
          ? resample(terrain.height.values, terrain.height.lattice, lattice, Filter::linear)
          : smooth;
  height = map_grids(
      [sea = terrain.sea_level](float rough, float even, float coarse, float water, float lake) {
        const float limit = blend(water, even, kept_share);
        const float over = coarse - water - freeboard;
        const float held = std::max(limit > water ? std::max(rough, limit) : std::min(rough, limit),
                                    water + std::min(kept_share * over, release * over));
        // A lake's level ends at the edges of cells, where the limit must have faded to
        // the least that keeps the ground dry.
        const float faded = blend(rough, held, smoothstep(0.5F, 0.75F, lake));
        return water <= sea ? held : even > water ? std::max(faded, water) : faded;
      },
      height, smooth, solved, still_levels(terrain, lattice), lake_shares(terrain, lattice));
}

}  // namespace comarca
