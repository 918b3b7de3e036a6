// Plans the large rivers of an endless world, the trunks, on a coarse graph.
#pragma once

#include "core/pipeline/tile_cache.h"
#include "terrain/water/water.h"

namespace comarca {

/// How closely the trunks lie, and how deeply.
struct TrunkStyle {
  int nodes;            ///< of the coarse graph, along a region's side
  double valley_reach;  ///< region widths from a trunk to its valley's rim
  float climbed_share;  ///< a trunk's height, as a share of the way from the sea to the ground
  /// Nodes from the mouth that stay at sea level, since waves may take the land round them.
  int tidal_nodes;
};

/// A wrapped map has more trunks than an endless world, so that it can be solved with a narrower
/// margin.
TrunkStyle trunk_style(Period period);

/// The inputs of trunk planning.
struct TrunkTask {
  std::shared_ptr<const BaseLand> base;
  Seed seed;
  Box map;
  double side;    ///< metres across a region
  double relief;  ///< metres
  ErosionParams erosion;
  WaterParams water;
  std::shared_ptr<const Sketch> sketch;
};

/// Plans the trunks of each province (see continents.h) on demand, and caches them. A wrapped map
/// is one province, which repeats. Thread-safe.
class TrunkPlanner {
 public:
  /// `key` is a hash of everything in `task`, for the cache.
  TrunkPlanner(TrunkTask task, Hash key, TileCache& cache, const Job& job)
      : task_(std::move(task)), key_(key), cache_(cache), job_(job) {}

  /// The trunks that touch `area`, and the lake basins in it. Each trunk ends in the sea or on a
  /// point of an earlier one, and none rises on its way. A world with neither erosion nor rivers
  /// has none.
  Waterways near(const Box& area) const;

  /// Metres from a trunk to its valley's rim.
  double valley_reach() const { return trunk_style(task_.seed.period).valley_reach * task_.side; }

 private:
  std::shared_ptr<const Waterways> planned(glm::ivec2 province) const;

  TrunkTask task_;
  Hash key_;
  TileCache& cache_;
  const Job& job_;
};

}  // namespace comarca
