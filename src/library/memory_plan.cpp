#include "library/memory_plan.h"

#include <fmt/format.h>
#include <tbb/info.h>

#include "core/base/error.h"
#include "world/endless/endless_world.h"
#include "world/generator.h"

namespace comarca {
namespace {

/// The memory that a world needs, in bytes. The figures are measured, with a margin.
struct MemoryEstimate {
  double least;       ///< with one thread, and no region kept that is not in use
  double per_thread;  ///< each further thread may solve a region of its own
  double cached;      ///< the part of `least` that lies in the cache between requests
};

MemoryEstimate estimate_memory(const Recipe& recipe) {
  constexpr double fixed = 48 << 20;
  constexpr double per_attempt = 110;  // for each attempt to place a tree
  constexpr double to_solve = 330;     // for each sample of the simulation's grid
  constexpr double to_solve_a_region = 520;
  constexpr double to_join_regions = 900;
  const Lattice grid = recipe.map.solve_lattice();
  const double samples = double(grid.cols) * grid.rows;
  const double attempts =
      recipe.trees.density > 0
          ? std::min(recipe.trees.density * square(recipe.map.side()) / 1e4, most_attempts)
          : recipe.trees.count;
  const double imported =
      recipe.import.heights ? double(recipe.import.heights->size()) * sizeof(float) : 0;
  if (!recipe.map.endless)
    return {fixed + imported + per_attempt * attempts + to_solve * samples, 4 << 20,
            double(sizeof(Tree)) * attempts};
  return {fixed + per_attempt * attempts + (to_solve_a_region + to_join_regions) * samples,
          to_solve_a_region * samples, double(bytes_of_regions_under(recipe, glm::dvec2(0)))};
}

}  // namespace

MemoryPlan plan_memory(const Recipe& recipe, int threads, std::size_t memory) {
  const int cores = tbb::info::default_concurrency();
  const int wanted = threads > 0 ? std::min(threads, cores) : cores;
  if (memory == 0) return {wanted, cache_budget_for(recipe, recipe.map.size / 2.0)};
  const MemoryEstimate estimate = estimate_memory(recipe);
  const double spare = double(memory) - estimate.least;
  if (spare < 0) {
    throw InputError(
        fmt::format("memory: this world needs {:.0f} MiB. A lower map.grid, trees.count or "
                    "villages.count needs less",
                    std::ceil(estimate.least / (1 << 20))));
  }
  const int count = int(std::min<double>(wanted, 1 + spare / estimate.per_thread));
  return {count, std::size_t(estimate.cached + spare - (count - 1) * estimate.per_thread)};
}

}  // namespace comarca
