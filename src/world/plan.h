// How much of a world to make, and the stages that make it.
#pragma once

#include "world/solve.h"

namespace comarca {

enum class Effort : std::uint8_t {
  preview,    ///< coarse erosion, water and the forests' outlines: what shows during a drag
  thumbnail,  ///< a preview with castles and roads
  bare,       ///< the true ground, without woods
  full,
};

/// The stages that give a region, connected and not yet run.
struct RegionPlan {
  Solution solution;
  Lazy<GroundSource> ground_source;
  Lazy<Woods> woods;
};

}  // namespace comarca
