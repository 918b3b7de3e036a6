#include "world/bounded.h"

#include "terrain/base/coast.h"
#include "terrain/erosion/levels.h"
#include "terrain/sketch/sketched_rivers.h"
#include "world/wrapped/wrapped_map.h"

namespace comarca {
namespace {

Domain map_domain(const MapParams& map, Effort effort) {
  const Lattice grid = map.solve_lattice();
  const Lattice level = effort <= Effort::thumbnail ? draft_lattice(grid) : grid;
  return {grid, level.spacing, grid.box(), grid.box(), level.box(), map.size};
}

Waterways map_waterways(const BaseLand& base, const WaterParams& water, double relief,
                        const Box& map, const Domain& domain) {
  const Waterways sketched = plan_sketched_water(
      {base, water, relief, map, [](const Box& /*area*/) { return std::vector<River>(); }});
  return with_sketched_water({}, sketched, base, domain);
}

}  // namespace

Constraints map_constraints(const Recipe& recipe, const Domain& domain, const Pipeline& pipeline) {
  const auto seed = recipe.world_seed();
  const Lattice grid = recipe.map.solve_lattice();
  const auto sites = [](Hash of, const std::vector<glm::dvec2>& placed, const Strokes& roads) {
    return Sites{.seed = of, .castles = placed, .roads = roads};
  };
  const Lazy coastline =
      pipeline.stage("noise/coast", map_coastline, seed, recipe.map.size, recipe.shape);
  const Lattice survey = recipe.erosion.enabled ? draft_lattice(grid) : grid;
  // Without sketched water there is nothing to plan, and the water's sliders must not rerun
  // erosion.
  const Strokes watered = recipe.sketch.shown([](StrokeKind kind) {
    return kind == StrokeKind::plain || kind == StrokeKind::lake || kind == StrokeKind::river;
  });
  const WaterParams channels{.sea_level = recipe.water.sea_level,
                             .river_width = recipe.water.river_width,
                             .meander = recipe.water.meander};
  const Lazy waterways =
      watered.empty() ? pipeline.stage("water/plan", [] { return Waterways(); })
                      : pipeline.stage("water/plan", map_waterways,
                                       base_land(recipe, coastline, survey, pipeline), channels,
                                       recipe.map.relief, recipe.map.box(), domain);
  return {coastline, survey, waterways,
          pipeline.stage("structures/sites", sites, seed, recipe.castles.placed,
                         sketched_roads(recipe)),
          recipe.villages.placed};
}

int tree_attempts(const Recipe& recipe) {
  return placement_of(recipe.trees, recipe.map.relief, recipe.map.floor, recipe.map.tile()).count;
}

bool plants_by_area(const Recipe& recipe) {
  constexpr int most_at_once = 2'000'000;  // 80 MB of trees
  return !recipe.map.endless && tree_attempts(recipe) > most_at_once;
}

RegionPlan plan_map(Recipe recipe, const Box& area, Effort effort, const Pipeline& pipeline) {
  if (effort == Effort::preview) {
    recipe.castles = {0, 0, {}};
    recipe.villages = {};
    recipe.sketch = landform_strokes(recipe);
  }
  if (effort == Effort::thumbnail) recipe.fields.reach = 0;
  const Box map = recipe.map.box();
  const Box planted = plants_by_area(recipe) ? area.clipped(map) : map;
  if (recipe.map.wraps()) return plan_wrapped_map(recipe, planted, effort, pipeline);
  const Domain domain = map_domain(recipe.map, effort);
  const Solution solution =
      solve(recipe, domain, map_constraints(recipe, domain, pipeline), pipeline);

  // Scattered trees are few and have no canopy to stand for them, so a preview shows them too.
  const ForestDomain forests{planted, lattice_over(map, recipe.forest.grid + 1), domain.tile,
                             effort == Effort::full || !recipe.forest.enabled};
  return {solution, ground_source_of(recipe, solution, pipeline),
          grow_forests(recipe, forests, solution, domain.lattice(), pipeline)};
}

}  // namespace comarca
