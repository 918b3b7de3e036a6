// The land beyond a bounded map. It is for display only, and never exported.
#pragma once

#include "world/plan.h"
#include "world/region.h"

namespace comarca {

/// How much is made of the land round a map.
enum class Likeness : std::uint8_t {
  uneroded,
  eroded,   ///< with streams, rivers and the outlines of forests
  planted,  ///< and with single trees out to `planted_reach`
};

/// Metres beyond a map's edge to the last single tree.
inline double planted_reach(const MapParams& map) {
  constexpr double farthest = 1200;
  return std::min(0.3 * map.side(), farthest);
}

/// The map's recipe without anything that is tied to places on the map, or that is built.
Recipe recipe_of_surroundings(Recipe recipe);

/// Plans the land in `area` around a solved map, on a grid of `cells` to the map's width. The map's
/// noise is continued and eroded, and is bent to meet the map's edge before water is added.
RegionPlan plan_surroundings(const Region& map, const Box& area, int cells, Likeness likeness,
                             const Pipeline& pipeline);

}  // namespace comarca
