// Calls the stages in order, and keeps each one's last result under the key of its inputs.
#pragma once

#include "world/endless/endless_world.h"
#include "world/patch.h"

namespace comarca {

enum class Effort : std::uint8_t {
  preview,    ///< coarse erosion, water and the forests' outlines: what shows during a drag
  thumbnail,  ///< a preview with castles and roads
  bare,       ///< the true ground, without woods
  full,
};

/// Samples along the longer side of a preview.
constexpr int preview_samples = 257;

/// A region with the patch of it that is shown.
struct World {
  Region region;
  Patch patch;
  Effort effort = Effort::full;
  std::vector<World> around{};  ///< ever coarser and wider views of an endless world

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
  /// Generators that share an atlas solve each region of an endless world once.
  explicit Generator(std::shared_ptr<EndlessWorld> atlas = std::make_shared<EndlessWorld>())
      : endless_(std::move(atlas)) {}

  /// A region that holds all of `area`: a bounded map, or that part of an endless world.
  Region solve(const Recipe& recipe, const Box& area, Effort effort, Job& job);
  /// A part of an endless world with samples about `spacing` apart, and no castles or single trees.
  Region glance(const Recipe& recipe, const Box& area, double spacing, Job& job);
  Patch sample(const Region& region, const Lattice& lattice, Job& job);

  /// The whole map, with at most `samples` along its longer side.
  World generate(const Recipe& recipe, Effort effort, int samples, Job& job);

  /// Whether solving `recipe` in full would find its land and water in the cache.
  bool has_terrain_of(const Recipe& recipe) const;

 private:
  template <class T>
  struct Cached {
    Hash key = 0;
    std::shared_ptr<const T> value;

    /// Work that times its own parts has no `stage`.
    template <class Make>
    std::shared_ptr<const T> get(Hash wanted, Job& job, const std::string& stage, Make make) {
      if (!value || key != wanted) {
        value.reset();
        value = std::make_shared<const T>(stage.empty() ? make() : job.timed(stage, make));
        key = wanted;
      }
      return value;
    }
  };

  Region begin(const Recipe& recipe, Job& job);
  void solve_bounded(Region& region, Effort effort, Job& job);
  void solve_endless(Region& region, const Box& area, Job& job);
  void grow(Region& region, const ForestParams& forest, const Box& area, bool plant, Job& job);

  std::shared_ptr<EndlessWorld> endless_;
  Cached<BaseLand> base_;
  Cached<Land> land_;
  Cached<Terrain> terrain_;
  Cached<Settlement> settlement_;
  Cached<Ground> survey_;
  Cached<Woods> woods_;
  Cached<Ground> ground_;
  Cached<Grid<Weights>> weights_;
  Cached<std::vector<Tree>> trees_;
};

}  // namespace comarca
