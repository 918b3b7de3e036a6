// Plans the large rivers of one province of an endless world, on a coarse graph.
#pragma once

#include "erosion/erosion.h"
#include "erosion/valleys.h"
#include "land/base.h"
#include "water/water.h"
#include "world/endless/continents.h"

namespace comarca {

struct TrunkTask {
  const BaseLand& base;
  const MapParams& map;
  const ErosionParams& erosion;
  const WaterParams& water;
  Hash seed;
};

/// The provinces, from north to south, whose trunks may touch `area`.
std::vector<glm::ivec2> provinces_near(const TrunkTask& task, const Box& area);

/// Each ends in the sea or on a point of an earlier one, and none rises on its way.
Trunks plan_trunks(const TrunkTask& task, glm::ivec2 province);

}  // namespace comarca
