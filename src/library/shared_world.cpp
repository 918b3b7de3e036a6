#include "library/shared_world.h"

#include <fmt/format.h>
#include "analysis/features.h"
#include "core/base/error.h"
#include "core/base/platform.h"
#include "world/endless/endless_world.h"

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

/// Estimates the progress on one piece, from 0 to 1, from the stage that it is in.
float rough_progress(const Job::Progress& progress) {
  struct Span {
    std::string_view stage;
    float from;
    float to;
  };
  constexpr std::array<Span, 8> spans{{{"Eroding", 0, 0.35F},
                                       {"Filling lakes", 0.35F, 0.5F},
                                       {"Tracing rivers", 0.35F, 0.5F},
                                       {"Siting castles", 0.5F, 0.55F},
                                       {"Building roads", 0.55F, 0.6F},
                                       {"Founding villages", 0.6F, 0.75F},
                                       {"Growing forests", 0.8F, 0.9F},
                                       {"Sampling", 0.9F, 1}}};
  const auto span = std::ranges::find(spans, progress.stage, &Span::stage);
  return span == spans.end() ? 0 : blend(span->from, span->to, progress.done);
}

}  // namespace

/// Registers a call in `tasks_` for its lifetime.
class SharedWorld::Call {
 public:
  Call(SharedWorld& world, int pieces) : world_(world) {
    const std::scoped_lock lock(world_.listing_);
    task_ = world_.tasks_.emplace(world_.tasks_.end());
    task_->pieces = pieces;
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() {
    const std::scoped_lock lock(world_.listing_);
    world_.tasks_.erase(task_);
  }

  Job& job() const { return task_->job; }

 private:
  SharedWorld& world_;
  std::list<Task>::iterator task_;
};

SharedWorld::SharedWorld(Recipe valid, int threads, std::size_t memory) : recipe(std::move(valid)) {
  const int cores = tbb::info::default_concurrency();
  int count = threads > 0 ? std::min(threads, cores) : cores;
  std::size_t budget = cache_budget_for(recipe, recipe.map.size / 2.0);
  if (memory > 0) {
    const MemoryEstimate estimate = estimate_memory(recipe);
    const double spare = double(memory) - estimate.least;
    if (spare < 0) {
      throw InputError(fmt::format(
          "memory: this world needs {:.0f} MiB. A lower map.grid or trees.count needs less",
          std::ceil(estimate.least / (1 << 20))));
    }
    count = int(std::min<double>(count, 1 + spare / estimate.per_thread));
    budget = std::size_t(estimate.cached + spare - (count - 1) * estimate.per_thread);
  }
  generator_ = Generator(std::make_shared<TileCache>(budget));
  arena_.initialize(count);
}

/// The lock is taken outside the arena, since a thread that waits in there steals other calls'
/// work.
Region SharedWorld::solve(const Box& area, Effort effort, Job& job) {
  const std::scoped_lock lock(solving_);
  job.check();
  Region region = arena_.execute([&] { return generator_.solve(recipe, area, effort, job); });
  if (recipe.map.endless) return_free_memory();
  return region;
}

void SharedWorld::sample(const Lattice& lattice, Effort effort,
                         const std::function<void(const Piece&)>& take, double reach) {
  constexpr double most_cells = 512;    // along a piece
  constexpr double most_regions = 0.5;  // likewise
  check_inside(recipe, lattice.box(), "the rectangle");
  if (recipe.map.endless && lattice.spacing > most_regions * recipe.map.side())
    throw InputError(fmt::format("spacing must be at most {:.10g} m in this world",
                                 most_regions * recipe.map.side()));
  const int step =
      int(recipe.map.endless
              ? std::clamp(most_regions * recipe.map.side() / lattice.spacing, 1.0, most_cells)
              : most_cells);
  const glm::ivec2 size(lattice.cols, lattice.rows);
  const glm::ivec2 pieces = glm::max(size - 2, 0) / step + 1;
  const Call call(*this, pieces.x * pieces.y);
  for (int i = 0; i < pieces.x * pieces.y; ++i) {
    call.job().report("Solving", 0);
    call.job().advance(float(i) / float(pieces.x * pieces.y));
    const glm::ivec2 first = glm::ivec2(i % pieces.x, i / pieces.x) * step;
    const glm::ivec2 count = glm::min(size - first, step + 1);
    const Lattice part = lattice.part(first.x, first.y, count.x, count.y);
    const Region region = solve(part.grown(1).box().grown(reach), effort, call.job());
    call.job().report("Sampling", 0);
    arena_.execute([&] {
      take({region, sample_ground(region, part, call.job()), first, call.job()});
    });
  }
}

std::string SharedWorld::features(const Box& area) {
  check_inside(recipe, area, "the rectangle");
  if (std::max(area.size().x, area.size().y) > widest_solve(recipe))
    throw InputError(fmt::format("features are listed for at most {:.10g} m a side at once",
                                 widest_solve(recipe)));
  const Call call(*this, 1);
  const Region region = solve(area, Effort::bare, call.job());
  return arena_.execute([&] { return features_json(region, area); });
}

std::optional<Job::Progress> SharedWorld::progress() const {
  const std::scoped_lock lock(listing_);
  if (tasks_.empty()) return {};
  Task& task = tasks_.front();
  const float before = task.job.overall();
  const Job::Progress now = task.job.progress();
  task.reported = std::max(task.reported, before + rough_progress(now) / float(task.pieces));
  return Job::Progress{now.stage, task.reported};
}

void SharedWorld::cancel() {
  const std::scoped_lock lock(listing_);
  for (Task& task : tasks_) task.job.cancel();
}

}  // namespace comarca
