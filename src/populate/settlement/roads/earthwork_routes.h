// Routes that trade length against cut and fill.
#pragma once

#include "populate/settlement/roads/routes.h"

namespace comarca {

/// A place that a route must pass.
struct Waypoint {
  glm::dvec3 point;
  glm::vec2 heading{0};  ///< the road's direction there, or zero if any will do
};

/// The cheapest route between two waypoints, or an empty path if blocked cells separate them.
/// Unlike `find_route`, it can cross ground of any steepness: the road keeps to the maximum grade,
/// and pays for its cut and fill. Those cost more on the cells of `ways`, where other roads run.
Path find_earthwork_route(const RouteMap& map, const Mask& ways, const Waypoint& from,
                          const Waypoint& to);

}  // namespace comarca
