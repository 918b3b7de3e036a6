// Solves and samples worlds, and keeps each stage's last result for the next request.
#pragma once

#include "world/editing.h"
#include "world/patch.h"
#include "world/plan.h"

namespace comarca {

/// Samples along the longer side of a preview.
constexpr int preview_samples = 257;

/// A region with the patch of it that is shown.
struct World {
  Region region;
  Patch patch;
  Effort effort = Effort::full;
  std::vector<World> around{};        ///< ever coarser and wider views of an endless world
  std::vector<World> surroundings{};  ///< likewise, of the land beyond a bounded map

  /// The finest ground that holds `place`, or else the widest.
  const Ground& ground_at(glm::dvec2 place) const;
  /// All that is shown.
  Box box() const { return (around.empty() ? *this : around.back()).patch.ground->lattice.box(); }
};

/// Equal for recipes with the same land and water.
Hash terrain_key(const Recipe& recipe);

/// For one thread at a time.
class Generator {
 public:
  /// Generators that share `regions` solve each region of an endless world once.
  explicit Generator(std::shared_ptr<StageCache> regions = std::make_shared<StageCache>())
      : regions_(std::move(regions)) {}

  /// A region that holds all of `area`: a bounded map, or that part of an endless world.
  Region solve(const Recipe& recipe, const Box& area, Effort effort, Job& job);
  /// A part of an endless world with samples about `spacing` apart, and no castles or single trees.
  /// It is quick and close to the truth, for display only.
  Region approximate(const Recipe& recipe, const Box& area, double spacing, Job& job);
  /// Like `approximate`, but true and built on wherever `summarise` has been.
  Region from_afar(const Recipe& recipe, const Box& area, double spacing, Job& job);
  /// See `EndlessWorld::summarise_nearest`.
  int summarise(const Recipe& recipe, const Box& area, int most,
                const std::function<bool(const Box&)>& wanted, Job& job);
  /// See `plan_surroundings`.
  Region surround(const Region& map, const Box& area, double spacing, bool eroded, Job& job);
  Patch sample(const Region& region, const Lattice& lattice, Job& job);

  /// The whole map, with at most `samples` along its longer side.
  World generate(const Recipe& recipe, Effort effort, int samples, Job& job);

  /// Whether solving `recipe` in full would find its land and water in the cache.
  bool has_terrain_of(const Recipe& recipe) const;

 private:
  Region run(const Recipe& recipe, const RegionPlan& plan, Effort effort, Job& job);
  Patch sample_anew(const Region& region, const Lattice& lattice, Job& job);

  Editor editor_;
  std::shared_ptr<StageCache> regions_;
  std::unique_ptr<StageCache> cache_ = std::make_unique<StageCache>();
};

}  // namespace comarca
