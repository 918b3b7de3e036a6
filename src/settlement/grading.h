// From a route over cells to a smooth road with heights.
#pragma once

#include "settlement/crossings.h"
#include "settlement/roads.h"

namespace comarca {

struct RoadEnd {
  glm::dvec3 point;
  std::optional<glm::dvec3> beyond;  ///< the road goes on to here, straight and level
};

struct Stretch {
  std::vector<glm::dvec3> points;
  std::vector<Bridge> bridges;
};

/// Rounds `course` into a curve between the ends, and gives it heights that follow the ground
/// within the greatest grade and clear the rivers. None if the ends are too far apart in height.
/// Without rules for `straight` bridges, they curve with the road.
std::optional<Stretch> grade_road(Path course, const RoadEnd& start, const RoadEnd& end,
                                  const RouteMap& map, const Terrain& terrain,
                                  const CrossingRules* straight);

}  // namespace comarca
