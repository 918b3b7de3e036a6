// Solves and samples worlds: the way in for the viewer, the exporters and the library.
#pragma once

#include "world/incremental_view.h"

#include "world/rock/pieces.h"
#include "world/scatter.h"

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
  /// Ever wider views round the camera, the first of them as fine as the land has detail.
  /// On a bounded map, the last is the whole map.
  std::vector<World> closer{};

  bool is_streamed = false;  ///< it follows the camera through an endless world, and has no edge

  // These lie in `detailed()`. A viewer adds them when all else is shown; see `furnish`.
  ScatteredObjects objects{};
  Keyed<RockLayout> rock_layout{};
  RockPieces rock{};

  /// The widest view that has trees.
  const World& detailed() const {
    return !around.empty() && around.front().effort == Effort::full ? around.front() : *this;
  }
  /// Where a viewer whose camera is at `focus` shows objects.
  Box scattered_area(glm::dvec2 focus) const;
  Period period() const { return region.recipe.map.period(); }

  /// The finest ground that holds `place`, or else the widest.
  const SampledGround& ground_at(glm::dvec2 place) const;
  /// All that is shown.
  Box box() const { return (around.empty() ? *this : around.back()).patch.ground->lattice.box(); }
};

/// Equal for recipes with the same land and water.
Hash terrain_key(const Recipe& recipe);

/// The bytes of cache that hold all that a window of this many metres needs, so that a changed
/// parameter or a small move repeats no work. It is at least the default budget.
std::size_t cache_budget_for(const Recipe& recipe, glm::dvec2 window = {});

/// The widest window of an endless world that fits in memory at once, in metres.
double widest_solve(const Recipe& recipe);

/// Throws an InputError that calls `area` by its `name`, unless it lies in the world.
void check_inside(const Recipe& recipe, const Box& area, std::string_view name);

/// Solves and samples worlds. For one thread at a time. Generators on other threads may share its
/// cache.
class Generator {
 public:
  explicit Generator(std::shared_ptr<TileCache> cache = std::make_shared<TileCache>())
      : cache_(std::move(cache)) {}

  /// A region that holds all of `area`: a bounded map, or that part of an endless world.
  Region solve(const Recipe& recipe, const Box& area, Effort effort, Job& job);
  Patch sample(const Region& region, const Lattice& lattice, Job& job);

  /// The whole map, with at most `samples` along its longer side.
  World generate(const Recipe& recipe, Effort effort, int samples, Job& job);

  /// Whether solving `recipe` in full would find its land and water in the cache.
  bool has_terrain_of(const Recipe& recipe) const;
  /// Whether `solve` would have no land to erode.
  bool is_quick(const Recipe& recipe, const Box& area, Effort effort, Job& job) const;
  /// An endless world's land from afar, which is quick and close to the truth. See
  /// `EndlessWorld::plan_approximation`.
  Region approximate(const Recipe& recipe, const Box& area, double spacing, Job& job);

 private:
  std::shared_ptr<TileCache> cache_;
  IncrementalView view_;
};

}  // namespace comarca
