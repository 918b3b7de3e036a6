#pragma once

#include <array>

#include "world/generator.h"

namespace comarca {

/// Gives bounded maps their surroundings. For one thread at a time.
class Horizon {
 public:
  /// One small view of uneroded land, which takes no time to speak of.
  std::vector<World> sketch(const Region& map, Job& job);
  /// Two nested views of eroded land.
  std::vector<World> solve(const Region& map, Job& job);
  /// Whether `solve` would find its land in the cache.
  bool has_solved(const Region& map) const { return solved_ == map.terrain.key; }

 private:
  std::array<Generator, 3> generators_;
  Hash solved_ = 0;
};

}  // namespace comarca
