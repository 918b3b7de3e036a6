// Routes that trade length against cut and fill.
#pragma once

#include "populate/settlement/roads/routes.h"

namespace comarca {

/// A place that a route must pass.
struct Waypoint {
  glm::dvec3 point;
  glm::vec2 heading{0};  ///< of the road there, or zero if any will do
};

/// The cheapest course between two waypoints, or none if blocked cells part them. Unlike
/// `find_route`, it can cross ground of any steepness: the road keeps to the greatest grade, and
/// pays for its height above or below the ground. That costs more on the cells of `ways`, where
/// other roads run.
Path find_earthwork_route(const RouteMap& map, const Mask& ways, const Waypoint& from,
                          const Waypoint& to);

}  // namespace comarca
