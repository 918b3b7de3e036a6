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
  double blocks = 0;  ///< and the part for joined land
};

/// The bytes of the villages of a map or a region, with their fields and hedges.
double bytes_of_farms(const Recipe& recipe) {
  constexpr double per_house = 4 << 10;
  constexpr double per_hectare = 10 << 10;  // with fields of one hectare
  constexpr double hectare = 1e4;           // square metres
  const auto drawn = [](const Strokes& strokes) {
    return double(
        strokes.shown([](StrokeKind kind) { return kind == StrokeKind::village; }).size());
  };
  const double villages = recipe.villages.count + double(recipe.villages.placed.size()) +
                          drawn(recipe.sketch) + drawn(recipe.revisions);
  const double farmed =
      std::min(villages * square(2 * recipe.fields.reach), square(recipe.map.side()));
  return per_house * recipe.villages.houses * std::sqrt(villages) +
         per_hectare * farmed / hectare / std::sqrt(recipe.fields.size);
}

MemoryEstimate estimate_memory(const Recipe& recipe) {
  constexpr double fixed = 48 << 20;
  constexpr double per_attempt = 110;  // for each attempt to place a tree
  constexpr double to_solve = 330;     // for each sample of the simulation's grid
  constexpr double to_keep_blocks = 200;
  const double to_solve_a_region = recipe.detail.method == RefinementMethod::streams ? 400 : 220;
  const Lattice grid = recipe.map.solve_lattice();
  const double samples = double(grid.cols) * grid.rows;
  const double attempts =
      recipe.trees.density > 0
          ? std::min(recipe.trees.density * square(recipe.map.side()) / 1e4, most_attempts)
          : recipe.trees.count;
  const double imported =
      recipe.import.heights ? double(recipe.import.heights->size()) * sizeof(float) : 0;
  if (!recipe.map.endless)
    return {fixed + imported + bytes_of_farms(recipe) + per_attempt * attempts + to_solve * samples,
            4 << 20, double(sizeof(Tree)) * attempts};
  // With fewer, the calls for one place would solve its regions again and again.
  constexpr double regions_in_use = 9;
  const double regions = regions_in_use * (bytes_of_region(recipe) + bytes_of_farms(recipe) / 4);
  const double per_thread = to_solve_a_region * samples + bytes_of_farms(recipe);
  return {fixed + per_attempt * attempts + per_thread + regions + to_keep_blocks * samples,
          per_thread, regions, to_keep_blocks * samples};
}

}  // namespace

MemoryPlan plan_memory(const Recipe& recipe, int threads, std::size_t memory) {
  const int cores = tbb::info::default_concurrency();
  const int wanted = threads > 0 ? std::min(threads, cores) : cores;
  const MemoryEstimate estimate = estimate_memory(recipe);
  if (memory == 0) {
    constexpr double ample = 2;  // times the least
    return {wanted,
            std::max(cache_budget_for(recipe, recipe.map.size / 2.0),
                     std::size_t(ample * estimate.cached)),
            std::size_t(ample * estimate.blocks)};
  }
  const double spare = double(memory) - estimate.least;
  if (spare < 0) {
    throw InputError(
        fmt::format("memory: this world needs {:.0f} MiB. A lower map.grid, trees.count or "
                    "fields.reach needs less",
                    std::ceil(estimate.least / (1 << 20))));
  }
  // A second thread comes first, and half of the rest may go to more.
  const double more = spare / estimate.per_thread;
  const int count = int(std::min<double>(wanted, 1 + std::min(more, (1 + more) / 2)));
  return {count, std::size_t(estimate.cached + spare - (count - 1) * estimate.per_thread),
          std::size_t(estimate.blocks)};
}

}  // namespace comarca
