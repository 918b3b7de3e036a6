#include "world/endless/endless_world.h"

#include "world/coarse.h"
#include "world/endless/continents.h"
#include "world/endless/stitch.h"
#include "world/revise/bounds.h"
#include "world/rock/sites.h"

namespace comarca {
namespace {

// In region widths.
constexpr double margin = 0.25;  // solved beyond a region: about as far as its streams reach
constexpr double window_step = 1.0 / 8;  // windows snap to this, so nearby ones are the same
constexpr double window_margin = 1.0 / 16;

/// The origin is the middle of a region.
Box core_of(glm::ivec2 region, double side) {
  return {(glm::dvec2(region) - 0.5) * side, (glm::dvec2(region) + 0.5) * side};
}

/// Those that lie within `reach` region widths of `area`.
std::vector<glm::ivec2> regions_near(const Box& area, double side, double reach) {
  const glm::ivec2 first = glm::floor(area.low / side + 0.5 - reach);
  const glm::ivec2 last = glm::floor(area.high / side + 0.5 + reach);
  std::vector<glm::ivec2> regions;
  for (int row = first.y; row <= last.y; ++row) {
    for (int col = first.x; col <= last.x; ++col) regions.emplace_back(col, row);
  }
  return regions;
}

/// Metres round a window from which its forests may have spread.
double window_reach(const Recipe& recipe, Effort effort) {
  const double side = recipe.map.side();
  const int forest_cells = effort == Effort::full ? forest_reach(recipe.forest) : 0;
  return forest_cells * side / recipe.forest.grid + window_margin * side;
}

}  // namespace

double bytes_of_region(const Recipe& recipe) {
  // A dozen grids with their rim, and the settlement. The small streams take up to as much again.
  // If it is too low, the regions of one window push each other out of the cache.
  const double bytes_per_sample = recipe.detail.method == RefinementMethod::streams ? 132 : 66;
  return bytes_per_sample * square<double>(recipe.map.solve_lattice().cols);
}

std::size_t bytes_of_regions_under(const Recipe& recipe, glm::dvec2 size) {
  const glm::dvec2 reached = (size + 2 * window_reach(recipe, Effort::full)) / recipe.map.side();
  const glm::dvec2 regions = glm::ceil(reached + 2 * margin) + 1.0;
  return std::size_t(regions.x * regions.y * bytes_of_region(recipe));
}

EndlessWorld::EndlessWorld(const Recipe& recipe, TileCache& cache, Job& job)
    : recipe_(recipe),
      pipeline_(cache, job, Retention::while_used),
      side_(recipe.map.side()),
      grid_(recipe.map.solve_lattice()),
      rules_(recipe,
             pipeline_.stage("noise/coast", continent_coastline, Hash(recipe.seed), side_,
                             recipe.shape.coast, recipe.shape.island),
             {}, pipeline_) {}

Solution EndlessWorld::solve_region(glm::ivec2 region) const {
  const Box core = core_of(region, side_);
  const Domain domain{
      grid_, grid_.spacing,    core.grown(margin * side_), core.grown(region_overlap * side_),
      core,  glm::dvec2(side_)};
  return solve(recipe_, domain,
               rules_.of_region(domain, mix(Hash(recipe_.seed), region.x, region.y)), pipeline_);
}

Box EndlessWorld::area_needed_for(const Box& area) const {
  const Strokes edits = recipe_.edits.shown();
  Box needed = ground_read_by_rock(recipe_, area, window_margin * side_);
  if (recipe_.villages.any()) {
    // A village, lane or hedge may run anywhere in its own region, but never leaves it.
    const std::vector<glm::ivec2> regions = regions_near(area, side_, 0);
    const Box cores = core_of(regions.front(), side_).joined(core_of(regions.back(), side_));
    for (int i = 0; i < edits.size(); ++i) {
      if (changes_heights(edits[i].kind) && edits[i].box.overlaps(cores))
        needed = needed.joined(edits[i].box.clipped(cores));
    }
  }
  return ground_read_by_revisions(recipe_, ground_read_by(edits, needed));
}

std::vector<glm::ivec2> EndlessWorld::regions_for(const Box& area, Effort effort) const {
  return regions_near(area.grown(window_reach(recipe_, effort)), side_, margin);
}

RegionPlan EndlessWorld::plan_window(const Box& area, Effort effort) const {
  const Box shown = area.snapped(window_step * side_);
  const Box needed = shown.grown(window_reach(recipe_, effort));
  std::vector<Box> cores;
  std::vector<Lazy<DrainedTerrain>> terrains;
  std::vector<Lazy<Settlement>> settlements;
  // Only the area asked for must be true, so snapping never costs another row of regions.
  for (const glm::ivec2 region : regions_for(area, effort)) {
    const Solution solution = solve_region(region);
    cores.push_back(core_of(region, side_));
    terrains.push_back(pipeline_.retained(solution.terrain));
    settlements.push_back(pipeline_.retained(solution.settlement));
  }

  const Lattice lattice = lattice_around(needed, grid_.spacing);
  const Lazy trunks = rules_.rivers_near(needed.grown(margin * side_));
  const Lazy terrain = pipeline_.stage("stitching", join_terrains, trunks, recipe_.water, cores,
                                       terrains, lattice, region_overlap * side_);
  const Solution joined{rules_.base(), climate_over(recipe_, rules_.base(), lattice, pipeline_),
                        terrain,
                        pipeline_.stage("stitching/settlements", join_settlements, settlements,
                                        terrain, recipe_.roads)};
  return with_forests(recipe_, joined, lattice, shown, true, pipeline_);
}

bool EndlessWorld::has_regions_for(const Box& area, Effort effort) const {
  return std::ranges::all_of(regions_for(area, effort), [&](glm::ivec2 region) {
    const Solution solution = solve_region(region);
    return solution.terrain.is_ready() && solution.settlement.is_ready();
  });
}

void EndlessWorld::hold_regions_for(const Box& area, Effort effort,
                                    std::vector<TileCache::Value>& held) const {
  std::vector<Solution> solutions;
  for (const glm::ivec2 region : regions_for(area, effort))
    solutions.push_back(solve_region(region));
  const auto hold_the_ready = [&] {
    held.clear();
    for (const Solution& solution : solutions) {
      if (solution.terrain.is_ready()) held.push_back(solution.terrain.get());
      if (solution.settlement.is_ready()) held.push_back(solution.settlement.get());
    }
  };
  hold_the_ready();  // frees those left behind before more are solved, and outlasts a cancel
  parallel_regions(int(solutions.size()), [&](int i) {
    pipeline_.retained(solutions[i].terrain).get();
    pipeline_.retained(solutions[i].settlement).get();
  });
  hold_the_ready();
}

Solution EndlessWorld::approximate(const Recipe& coarse, const Box& area, double level) const {
  const Domain domain{grid_, level, area, area, area, glm::dvec2(side_)};
  return solve(coarse, domain, rules_.of_wilderness(domain), pipeline_);
}

double EndlessWorld::level_for(double spacing) const {
  double level = grid_.spacing;
  while (level < 0.99 * spacing) level *= 2;
  return level;
}

RegionPlan EndlessWorld::plan_approximation(const Box& area, double spacing) const {
  const double level = level_for(spacing);
  const Recipe recipe = coarsened(recipe_, level);
  return with_forests(recipe, approximate(recipe, area, level), lattice_around(area, level), area,
                      false, pipeline_);
}

Lazy<Summary> EndlessWorld::summary_of(glm::ivec2 region) const {
  // The region is not retained: dozens are summarised, and would push out those near the camera.
  const Solution solution = solve_region(region);
  return pipeline_.stage("stitching/summaries", summarise, solution.terrain, solution.settlement,
                         side_);
}

int EndlessWorld::summarise_nearest(const Box& area, int most, const BoxFilter& wanted,
                                    std::vector<Keyed<Summary>>& held) const {
  std::vector<glm::ivec2> regions = regions_near(area, side_, region_overlap);
  std::ranges::stable_sort(regions, {}, [&](glm::ivec2 region) {
    return glm::distance(core_of(region, side_).centre(), area.centre());
  });
  std::vector<Keyed<Summary>> found;
  std::vector<Lazy<Summary>> missing;
  for (const glm::ivec2 region : regions) {
    if (const Lazy summary = summary_of(region); summary.is_ready()) {
      found.push_back(summary.get());
    } else if (std::ssize(missing) < most && wanted(core_of(region, side_))) {
      missing.push_back(summary);
    }
  }
  parallel_for(int(missing.size()), [&](int i) { missing[i].get(); });
  for (const Lazy<Summary>& summary : missing) found.push_back(summary.get());
  held = std::move(found);
  return int(missing.size());
}

RegionPlan EndlessWorld::plan_distance(const Box& area, double spacing) const {
  const double level = level_for(spacing);
  const Lattice lattice = lattice_around(area, level);
  std::vector<Box> known;
  std::vector<Lazy<Summary>> summaries;
  std::vector<Box> unknown;
  for (const glm::ivec2 region : regions_near(area, side_, region_overlap)) {
    const Lazy summary = summary_of(region);
    const bool is_known = summary.is_ready();
    (is_known ? known : unknown).push_back(core_of(region, side_));
    if (is_known) summaries.push_back(summary);
  }
  if (known.empty()) return plan_approximation(area, 2 * spacing);

  std::vector<Lazy<DrainedTerrain>> guess;
  if (!unknown.empty())
    guess.push_back(
        pipeline_.retained(approximate(coarsened(recipe_, 2 * level), area, 2 * level).terrain));
  const Lazy trunks = rules_.rivers_near(area.grown(margin * side_));
  const Lazy terrain = pipeline_.stage("stitching", join_summaries, trunks, recipe_.water, known,
                                       summaries, unknown, guess, lattice, region_overlap * side_);
  const Solution joined{rules_.base(), climate_over(recipe_, rules_.base(), lattice, pipeline_),
                        terrain,
                        pipeline_.stage("stitching/settlements", join_summarised_settlements,
                                        summaries, terrain, recipe_.roads)};
  return with_forests(coarsened(recipe_, level), joined, lattice, area, false, pipeline_);
}

}  // namespace comarca
