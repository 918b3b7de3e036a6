#include "world/coarse.h"

namespace comarca {

Recipe coarsened(Recipe recipe, double spacing) {
  const ForestParams forest = recipe.forest;
  recipe.forest.grid = std::min(forest.grid, int(recipe.map.side() / spacing));
  recipe.forest.passes = (forest.passes * recipe.forest.grid + forest.grid / 2) / forest.grid;
  recipe.castles.count = 0;
  recipe.villages = {};
  return recipe;
}

ForestDomain boundless_forests(const Recipe& recipe, const Lattice& lattice, const Box& area,
                               bool plant) {
  const glm::dvec2 tile = recipe.map.tile();
  const Lattice cells = lattice_around(lattice.box(), recipe.map.side() / recipe.forest.grid);
  return {
      area, cells, tile, plant,
      forest_starts(tile, cell_middles(cells).box(), recipe.forest.starts, recipe.world_seed())};
}

RegionPlan with_forests(const Recipe& recipe, const Solution& solution, const Lattice& lattice,
                        const Box& area, bool plant, const Pipeline& pipeline) {
  return {solution, ground_source_of(recipe, solution, pipeline),
          grow_forests(recipe, boundless_forests(recipe, lattice, area, plant), solution, lattice,
                       pipeline)};
}

DrainedTerrain resampled(const DrainedTerrain& terrain, const Lattice& lattice) {
  return {
      {lattice, resample(terrain.height.values, terrain.height.lattice, lattice, Filter::cubic)},
      terrain.reshaped,
      lattice,
      make_grid(lattice.cols, lattice.rows,
                [&](int col, int row) {
                  const glm::ivec2 cell = terrain.lattice.nearest(lattice.at(col, row));
                  return terrain.lake_level(cell.x, cell.y);
                }),
      terrain.fields.resampled(lattice),
      terrain.sea_level,
      terrain.lakes,
      terrain.rivers};
}

}  // namespace comarca
