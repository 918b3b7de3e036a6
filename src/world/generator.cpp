#include "world/generator.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "terrain/erosion/levels.h"
#include "world/bounded.h"
#include "world/endless/endless_world.h"

namespace comarca {
namespace {

/// The one place that chooses between a bounded map and an endless world.
RegionPlan plan_region(const Recipe& recipe, const Box& area, Effort effort, TileCache& cache,
                       Job& job) {
  if (!recipe.map.endless)
    return plan_map(recipe, area, effort, {cache, job, Retention::within_budget});
  const EndlessWorld world(recipe, cache, job);
  if (effort <= Effort::thumbnail)
    return world.plan_approximation(area, draft_lattice(recipe.map.solve_lattice()).spacing);
  return world.plan_window(world.area_needed_for(area), effort);
}

}  // namespace

Box World::scattered_area(glm::dvec2 focus) const {
  constexpr double widest = 8192;  // metres. A wider land has them only round the focus
  constexpr double step = 256;
  constexpr double range = 3 * step;
  const Box all = detailed().patch.ground->lattice.box();
  if (!region.recipe.map.endless && std::max(all.size().x, all.size().y) <= widest) return all;
  const Box inside = region.recipe.map.endless
                         ? all.grown(-std::min(survey_reach(region.recipe), all.size().x / 4))
                         : all;
  const glm::dvec2 centre = glm::clamp(glm::round(focus / step) * step, inside.low, inside.high);
  return Box{centre, centre}.grown(range).clipped(inside);
}

const SampledGround& World::ground_at(glm::dvec2 place) const {
  for (const World& near : closer) {
    if (near.patch.ground->lattice.box().contains(place) && (is_streamed || box().contains(place)))
      return *near.patch.ground;
  }
  const SampledGround* ground = patch.ground.get();
  for (const World& wider : around.empty() ? surroundings : around) {
    if (!ground->lattice.box().contains(place)) ground = &wider.ground_at(place);
  }
  return *ground;
}

Hash terrain_key(const Recipe& recipe) {
  TileCache unused;
  Job job;
  return plan_region(recipe, Box(), Effort::bare, unused, job).solution.terrain.key;
}

std::size_t cache_budget_for(const Recipe& recipe, glm::dvec2 window) {
  constexpr std::size_t bytes_per_sample = 200;  // of a map's grid, over all stages
  const Lattice grid = recipe.map.solve_lattice();
  return std::max(TileCache::default_budget, recipe.map.endless
                                                 ? bytes_of_regions_under(recipe, window)
                                                 : bytes_per_sample * grid.cols * grid.rows);
}

double widest_solve(const Recipe& recipe) {
  constexpr int most_regions_across = 6;
  constexpr int most_solver_cells_across = 6144;
  return std::min(most_regions_across * recipe.map.side(),
                  most_solver_cells_across * recipe.map.solve_lattice().spacing);
}

void check_inside(const Recipe& recipe, const Box& area, std::string_view name) {
  const Box limits = recipe.map.limits();
  if (limits.grown(1e-6).contains(area.low) && limits.grown(1e-6).contains(area.high)) return;
  throw InputError(fmt::format(
      "{} reaches outside the world, which runs from {:.10g},{:.10g} to {:.10g},{:.10g}", name,
      limits.low.x, limits.low.y, limits.high.x, limits.high.y));
}

Region Generator::solve(const Recipe& recipe, const Box& area, Effort effort, Job& job) {
  return view_.solve(recipe, plan_region(recipe, area, effort, *cache_, job), effort, *cache_, job);
}

Patch Generator::sample(const Region& region, const Lattice& lattice, Job& job) {
  return view_.sample(region, lattice, *cache_, job);
}

World Generator::generate(const Recipe& recipe, Effort effort, int samples, Job& job) {
  Region region = solve(recipe, recipe.map.box(), effort, job);
  Patch patch =
      sample(region, lattice_over(recipe.map.box(), std::min(samples, recipe.map.resolution)), job);
  return {std::move(region), std::move(patch), effort};
}

bool Generator::is_quick(const Recipe& recipe, const Box& area, Effort effort, Job& job) const {
  if (!recipe.map.endless) return has_terrain_of(recipe);
  const EndlessWorld world(recipe, *cache_, job);
  return world.has_regions_for(world.area_needed_for(area), effort);
}

Region Generator::approximate(const Recipe& recipe, const Box& area, double spacing, Job& job) {
  return view_.solve(recipe, EndlessWorld(recipe, *cache_, job).plan_approximation(area, spacing),
                     Effort::preview, *cache_, job);
}

bool Generator::has_terrain_of(const Recipe& recipe) const {
  return cache_->find(terrain_key(recipe)) != nullptr;
}

}  // namespace comarca
