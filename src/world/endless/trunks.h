// Plans the large rivers of an endless world, the trunks, on a coarse graph.
#pragma once

#include "core/pipeline/tile_cache.h"
#include "terrain/water/water.h"

namespace comarca {

/// The inputs of trunk planning.
struct TrunkTask {
  std::shared_ptr<const BaseLand> base;
  Hash seed;
  double side;    ///< metres across a region
  double relief;  ///< metres
  ErosionParams erosion;
  WaterParams water;
  std::shared_ptr<const Sketch> sketch;
};

/// Plans the trunks of each province (see continents.h) on demand, and caches them. Thread-safe.
class TrunkPlanner {
 public:
  /// `key` is a hash of everything in `task`, for the cache.
  TrunkPlanner(TrunkTask task, Hash key, TileCache& cache, const Job& job)
      : task_(std::move(task)), key_(key), cache_(cache), job_(job) {}

  /// The trunks that touch `area`, and the lake basins in it. Each trunk ends in the sea or on a
  /// point of an earlier one, and none rises on its way. A world with neither erosion nor rivers
  /// has none.
  Waterways near(const Box& area) const;

 private:
  TrunkTask task_;
  Hash key_;
  TileCache& cache_;
  const Job& job_;
};

}  // namespace comarca
