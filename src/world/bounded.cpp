#include "world/bounded.h"

#include "erosion/levels.h"
#include "land/coast.h"

namespace comarca {
namespace {

Domain map_domain(const MapParams& map, Effort effort) {
  const Lattice grid = map.solve_lattice();
  const Lattice level = effort <= Effort::thumbnail ? draft_lattice(grid) : grid;
  return {grid, level.spacing, grid.box(), grid.box(), level.box(), map.size};
}

Constraints map_constraints(const Recipe& recipe, const Pipeline& pipeline) {
  const auto seed = Hash(recipe.seed);
  const Lattice grid = recipe.map.solve_lattice();
  const auto sites = [](Hash of, const std::vector<glm::dvec2>& placed) {
    return Sites{of, placed};
  };
  return {pipeline.stage("noise/coast", map_coastline, seed, recipe.map.size, recipe.shape.coast,
                         recipe.shape.island, recipe.shape.ragged),
          recipe.erosion.enabled ? draft_lattice(grid) : grid,
          pipeline.stage("water/plan", [] { return Waterways(); }),
          pipeline.stage("structures/sites", sites, seed, recipe.castles.placed)};
}

}  // namespace

RegionPlan plan_map(Recipe recipe, Effort effort, const Pipeline& pipeline) {
  if (effort == Effort::preview) recipe.castles = {0, 0, {}};
  const Domain domain = map_domain(recipe.map, effort);
  const Solution solution = solve(recipe, domain, map_constraints(recipe, pipeline), pipeline);

  // Scattered trees are few and have no canopy to stand for them, so a preview shows them too.
  const Box map = recipe.map.box();
  const ForestDomain forests{map, lattice_over(map, recipe.forest.grid + 1), domain.tile,
                             effort == Effort::full || !recipe.forest.enabled};
  return {solution, landscape_of(recipe, solution, pipeline),
          grow_forests(recipe, forests, solution, domain.lattice(), pipeline)};
}

}  // namespace comarca
