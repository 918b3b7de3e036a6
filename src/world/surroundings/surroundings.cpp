#include "world/surroundings/surroundings.h"

#include "world/bounded.h"
#include "world/coarse.h"

namespace comarca {
namespace {

/// The recipe without rivers, and without anything tied to places on the map: the import, the
/// sketch, edits, placed castles and volcanoes.
Recipe generalised(Recipe recipe) {
  constexpr double noise_scale = 0.5;  // map widths; the noise of an imported map was never tuned
  if (recipe.import.heights && recipe.import.weight == 1)
    recipe.noise.scale = noise_scale * recipe.map.side();
  recipe.import = {};
  recipe.sketch = {};
  recipe.edits = {};
  recipe.castles.placed.clear();
  recipe.volcanoes.count = 0;
  recipe.water.rivers = 0;
  return recipe;
}

/// Clears the water level of every lake that comes near `zone`.
void drain_lakes_in(const Box& zone, DrainedTerrain& terrain) {
  for (const Lake& lake : terrain.lakes) {
    const Box shore = bounds_of(lake.outline).grown(3 * terrain.lattice.spacing);
    if (!shore.overlaps(zone)) continue;
    terrain.lattice.for_each_in(shore,
                                [&](int col, int row) { terrain.lake_level(col, row) = no_water; });
  }
}

/// Bends `land` to meet the edge of `map`, which covers `box`. The difference in height at the edge
/// is spread outward, and its fine detail fades first. `sea_goes_on` continues the sea outward from
/// the edge, for an imported coast that the noise does not match.
DrainedTerrain bend_to_map(DrainedTerrain land, const DrainedTerrain& map, const Box& box,
                           double side, bool sea_goes_on) {
  constexpr double broad_reach = 0.25;  // map widths
  constexpr double fine_reach = 0.05;
  constexpr double steepest_rise = 0.4;  // rise over run from the map's edge
  const Lattice& lattice = land.height.lattice;
  const auto nearest = [&](int col, int row) {
    return glm::clamp(lattice.at(col, row), box.low, box.high);
  };
  const Grid<float> step = make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    return map.height.at(nearest(col, row)) - land.height.at(nearest(col, row));
  });
  const Grid<float> broad = smoothed(step, fine_reach * side / lattice.spacing);
  const Grid<float> edge =
      smoothed(make_grid(lattice.cols, lattice.rows,
                         [&](int col, int row) { return map.height.at(nearest(col, row)); }),
               fine_reach * side / lattice.spacing);
  parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
    const double away = glm::distance(lattice.at(col, row), nearest(col, row)) / side;
    land.height.values(col, row) +=
        blend(step(col, row), broad(col, row), float(smoothstep(0.0, fine_reach, away))) *
        float(smoothstep(broad_reach, 0.0, away));
    // Mountains right beside the map would hide it.
    float& height = land.height.values(col, row);
    const float rim = std::max(edge(col, row), map.sea_level);
    const auto room = float(steepest_rise * away * side) + 1;
    const float over = std::max(height - rim, 0.0F);
    height -= (over - over * room / std::sqrt(square(over) + square(room))) *
              float(smoothstep(0.0, fine_reach, away));
    if (!sea_goes_on) return;
    constexpr float first_hills = 15;  // metres
    height = blend(height, std::min(height, 0.0F),
                   smoothstep(map.sea_level + first_hills, map.sea_level, edge(col, row)) *
                       float(smoothstep(0.0, fine_reach / 4, away)));
  });
  drain_lakes_in(box.grown(broad_reach * side), land);
  land.reshaped = true;
  return land;
}

}  // namespace

RegionPlan plan_surroundings(const Region& map, const Box& area, double spacing, bool eroded,
                             const Pipeline& pipeline) {
  Recipe recipe = coarsened(generalised(map.recipe), spacing);
  const Domain domain{
      lattice_around(recipe.map.box(), spacing / 2), spacing, area, area, area, recipe.map.size};
  const Constraints constraints = map_constraints(recipe, domain, pipeline);
  recipe.erosion.enabled = recipe.erosion.enabled && eroded;
  Solution solution = solve(recipe, domain, constraints, pipeline);
  solution.terrain = pipeline.stage("surroundings", bend_to_map, solution.terrain,
                                    map.unrevised_terrain(), recipe.map.box(), recipe.map.side(),
                                    map.recipe.import.heights && map.recipe.sea_level() > 0);
  return with_forests(recipe, solution, domain.lattice(), area, false, pipeline);
}

}  // namespace comarca
