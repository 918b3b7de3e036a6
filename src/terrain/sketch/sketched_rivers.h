// Turns the water of the sketch into constraints.
#pragma once

#include "terrain/base/base_land.h"
#include "terrain/water/water.h"

namespace comarca {

struct RiverPlanning {
  const BaseLand& base;
  const WaterParams& water;
  double relief;
  Box limits;
  /// The rivers that are planned already in an area.
  std::function<std::vector<River>(const Box&)> trunks;
};

/// The sketched rivers, and an outlet for each sketched plain and lake that none drains. Each runs
/// downhill to the sea, the map's edge, a lake or another river. They depend on the base land
/// alone.
Waterways plan_sketched_water(const RiverPlanning& planning);

/// `waterways`, with those of `sketched` that come near the domain, and their valleys.
Waterways with_sketched_water(Waterways waterways, const Waterways& sketched, const BaseLand& base,
                              const Domain& domain);

}  // namespace comarca
