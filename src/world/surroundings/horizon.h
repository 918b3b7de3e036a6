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
  std::vector<World> sketch(const World& map, Job& job);
  /// Three nested views of eroded land. The first is solved as finely as the map.
  std::vector<World> solve(const World& map, Job& job);

 private:
  std::shared_ptr<TileCache> cache_;
  IncrementalView quick_;
  std::array<IncrementalView, 3> views_;
  std::vector<World> solved_;
  Hash solved_for_ = 0;
};

}  // namespace comarca
