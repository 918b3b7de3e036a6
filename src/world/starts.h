// Fair places for the players of a strategy game to begin.
#pragma once

#include "world/region.h"

namespace comarca {

struct Starts {
  Path places;
  std::vector<glm::vec3> assets;  ///< for each, the shares of flat land, fresh water and forest
  double fairness = 0;            ///< the poorest one's score over the richest's
};

/// Finds `starts.count` places that are far apart and alike, or as many as the land has room for.
/// The region must have its woods. docs/strategy.md gives the method.
Starts find_starts(const Region& region, Job& job);

}  // namespace comarca
