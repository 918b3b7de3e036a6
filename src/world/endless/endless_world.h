// The regions of an endless world. Each is solved alone, with a wide margin, between trunk rivers
// and road crossings that are functions of position; docs/endless.md explains why they then meet.
#pragma once

#include <memory>

#include "core/job.h"
#include "core/lru_cache.h"
#include "world/endless/trunks.h"
#include "world/recipe.h"

namespace comarca {

/// Keeps the regions that were used last, within a memory budget. Safe to share.
class EndlessWorld {
 public:
  struct Request {
    const Recipe& recipe;
    const BaseLand& base;
    Hash key;  ///< equal for recipes with the same land and water
    Box area;
    Job& job;
  };

  /// The true land and water.
  Terrain terrain(const Request& request);
  /// What is built in all the regions that touch the area.
  Settlement settlement(const Request& request);
  /// The area solved in one piece, down to `spacing`: quick, and close to the truth, for display.
  Terrain glance(const Request& request, double spacing);

 private:
  struct Solved {
    Terrain terrain;  ///< with all rivers that it knows of, also its neighbours'
    std::vector<River> own_rivers;
    std::vector<Crossing> crossings;
  };

  Trunks trunks_near(const Request& request, const Box& area);
  std::shared_ptr<const Solved> solved(const Request& request, glm::ivec2 region);

  LruCache<Trunks> provinces_;
  LruCache<Solved> regions_;
  LruCache<Settlement> settlements_;
};

}  // namespace comarca
