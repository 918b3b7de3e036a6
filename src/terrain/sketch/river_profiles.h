// The long profile of a sketched river: the height of its water along its course.
#pragma once

#include "terrain/base/constraints.h"

namespace comarca {

/// The distance between the points of a sketched river, in map widths.
constexpr double river_point_spacing = 1.0 / 256;

/// The terrain that a sketched river runs over.
struct RiverTerrain {
  const Field& land;         ///< the base land
  const Waterways& planned;  ///< gives the sea's level, and the sketched plains and lakes
  double side;               ///< metres across the map
  double relief;             ///< metres
};

/// Metres outside an area's edge within which a river stands at the area's level.
/// `side` is the map's width in metres.
float level_water_reach(const Area& area, double side);

/// The level of the sketched lake at a place, or `no_water`. If `with_rim`, a lake extends by its
/// `level_water_reach`. `side` is the map's width in metres.
float sketched_lake_at(const Waterways& planned, glm::dvec2 place, double side, bool with_rim);

/// Sets the heights of a river's points: below the land, never rising, and level through lakes.
/// `mouth` is the level of the water that it ends in, or `no_water`.
void set_river_profile(River& river, double mouth, const RiverTerrain& setting);

}  // namespace comarca
