#include "world/surroundings/surroundings.h"

#include "world/bounded.h"
#include "world/coarse.h"
#include "world/methods.h"
#include "world/surroundings/joins.h"

namespace comarca {

Recipe recipe_of_surroundings(Recipe recipe) {
  constexpr double noise_scale = 0.5;  // map widths; the noise of an imported map was never tuned
  if (recipe.import.heights && recipe.import.weight == 1)
    recipe.noise.scale = noise_scale * recipe.map.side();
  recipe.import = {};
  recipe.sketch = recipe.revisions = recipe.edits = {};
  recipe.castles = {0, 0, {}};
  recipe.villages = {};
  recipe.volcanoes.count = 0;
  recipe.forest.mask = {};
  for (Layer& layer : recipe.layers) {
    if (layer.rule.mask.shares) layer.rule.opacity = 0;  // a mask ends with the map
  }
  return recipe;
}

RegionPlan plan_surroundings(const Region& map, const Box& area, int cells, Likeness likeness,
                             const Pipeline& pipeline) {
  const MapParams& extent = map.recipe.map;
  const double spacing = extent.side() / cells;
  Recipe recipe = coarsened(recipe_of_surroundings(map.recipe), spacing);
  const Domain domain{
      lattice_around(extent.box(), spacing), spacing, area, area, area, extent.size};
  // These are found on the map's own grid, so that the noise is stretched as the map's is.
  Constraints constraints = map_constraints(recipe, domain, pipeline);
  if (const std::optional<Lattice> survey = constraints.stretched_over;
      survey && recipe.noise.normalise == Normalisation::stretch) {
    constraints.coastline = pipeline.stage(
        "surroundings/peaks", with_lowered_peaks, constraints.coastline,
        base_land(recipe, constraints.coastline, survey, pipeline), *survey, extent.box());
  }
  if (likeness == Likeness::uneroded) {
    recipe.erosion.enabled = false;
    recipe.water.rivers = 0;
  }
  recipe.map.grid = cells + 1;
  const Lazy base = base_land(recipe, constraints.coastline, constraints.stretched_over, pipeline);
  const Lazy land = pipeline.stage(
      "surroundings", bend_to_map,
      carve_land(recipe, domain, base, constraints.waterways, pipeline), map.unrevised_terrain(),
      extent.box(), map.recipe.import.heights && map.recipe.sea_level() > 0);
  const Solution solution = solve_on(recipe, domain, constraints, land, pipeline);

  const bool plants = likeness == Likeness::planted && !plants_by_area(recipe);
  ForestDomain forests = boundless_forests(
      recipe, domain.lattice(), extent.box().grown(planted_reach(extent)).clipped(area), plants);
  if (likeness == Likeness::planted && recipe.forest.enabled) {
    Recipe treeless = recipe;
    treeless.trees.count = 0;
    const Lazy unjoined = grow_forests(treeless, forests, solution, domain.lattice(), pipeline);
    forests.grown = pipeline
                        .stage("surroundings/forest", continue_forests, unjoined, map.woods,
                               recipe.world_seed())
                        .get();
  }
  return {solution, ground_source_of(recipe, solution, pipeline),
          grow_forests(recipe, forests, solution, domain.lattice(), pipeline)};
}

}  // namespace comarca
