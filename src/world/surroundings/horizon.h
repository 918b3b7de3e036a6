// The nested views of the land that is drawn round a bounded map.
#pragma once

#include "world/generator.h"

namespace comarca {

/// Gives bounded maps their surroundings. For one thread at a time.
class Horizon {
 public:
  explicit Horizon(std::shared_ptr<TileCache> cache = std::make_shared<TileCache>())
      : cache_(std::move(cache)) {}

  /// One small view of uneroded land, which takes no time to speak of.
  std::vector<World> sketch(const Region& map, Job& job);
  /// Two nested views of eroded land.
  std::vector<World> solve(const Region& map, Job& job);
  /// Whether `solve` would find its land in the cache.
  bool has_solved(const Region& map) const { return solved_ == map.unrevised_terrain().key; }

 private:
  /// A view that is `widths` maps wide and `cells` cells.
  World make(IncrementalView& view, const Region& map, double widths, int cells, bool eroded,
             Job& job);

  std::shared_ptr<TileCache> cache_;
  IncrementalView quick_;
  IncrementalView inner_;
  IncrementalView outer_;
  Hash solved_ = 0;
};

}  // namespace comarca
