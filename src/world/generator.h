// Calls the stages in order, and keeps each one's last result under the key of its inputs.
#pragma once

#include "world/patch.h"

namespace comarca {

enum class Effort : std::uint8_t {
  preview,  ///< coarse erosion, water and the forests' outlines: what shows during a drag
  sketch,   ///< a preview with castles and roads: a thumbnail
  bare,     ///< the true ground, without woods
  full,
};

/// Samples along the longer side of a preview.
constexpr int preview_samples = 257;

/// A region with the patch of it that is shown.
struct World {
  Region region;
  Patch patch;
  Effort effort = Effort::full;
};

/// For one thread at a time.
class Generator {
 public:
  Region solve(const Recipe& recipe, Effort effort, Job& job);
  /// A region that holds all of `area`.
  Region cover(const Recipe& recipe, const Box& area, Effort effort, Job& job);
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

    template <class Make>
    std::shared_ptr<const T> get(Hash wanted, Job& job, const std::string& stage, Make make) {
      if (!value || key != wanted) {
        value = std::make_shared<const T>(job.timed(stage, make));
        key = wanted;
      }
      return value;
    }
  };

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
