// Plans the large rivers of an endless world, the trunks, on a coarse graph.
#pragma once

#include "core/lru_cache.h"
#include "water/water.h"

namespace comarca {

struct TrunkTask {
  std::shared_ptr<const BaseLand> base;
  Hash seed;
  double side;  ///< metres across a region
  double relief;
  ErosionParams erosion;
  WaterParams water;
  std::shared_ptr<const Sketch> sketch;
};

/// Plans provinces as they are needed, and keeps those that were used last. Safe to share.
class TrunkPlanner {
 public:
  explicit TrunkPlanner(TrunkTask task) : task_(std::move(task)) {}

  /// The trunks that touch `area`, and the lake basins in it. Each trunk ends in the sea or on a
  /// point of an earlier one, and none rises on its way. A world with neither erosion nor rivers
  /// has none.
  Waterways near(const Box& area) const;

 private:
  TrunkTask task_;
  std::unique_ptr<LruCache<Waterways>> provinces_ = std::make_unique<LruCache<Waterways>>();
};

}  // namespace comarca
