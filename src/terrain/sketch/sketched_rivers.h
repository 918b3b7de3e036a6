// Turns sketched rivers, lakes and plains into the planned waterways that erosion must honour.
#pragma once

#include "terrain/base/base_land.h"
#include "terrain/water/water.h"

namespace comarca {

/// The inputs of `plan_sketched_water`.
struct SketchedWaterInputs {
  const BaseLand& base;
  const WaterParams& water;
  double relief;  ///< metres
  Box limits;     ///< the extent of the world
  /// Returns the trunk rivers that are already planned in an area.
  std::function<std::vector<River>(const Box&)> trunks;
};

/// Plans the sketched rivers, and an outlet for each sketched plain and lake that no river drains.
/// Each runs downhill to the sea, the map's edge, a lake or another river. The result depends only
/// on the base land.
Waterways plan_sketched_water(const SketchedWaterInputs& planning);

/// Returns `waterways` with the `sketched` rivers near the domain added, and their valleys.
Waterways with_sketched_water(Waterways waterways, const Waterways& sketched, const BaseLand& base,
                              const Domain& domain);

}  // namespace comarca
