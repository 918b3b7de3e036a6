// From a route over cells to a smooth road with heights, and from the road to earthworks.
#pragma once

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
std::optional<Stretch> grade_road(Path course, const RoadEnd& start, const RoadEnd& end,
                                  const RouteMap& map, const Terrain& terrain);

/// The offset that stands for "no road near".
constexpr glm::vec2 no_road{48, 0};

/// Cuts and fills `height` to carry the roads, except in and beside rivers, whose water depth is
/// `river_depth`. Returns each sample's offset to the nearest road's middle.
Grid<glm::vec2> lay_roads(const std::vector<Road>& roads, double width, const Lattice& lattice,
                          const Grid<float>& river_depth, Grid<float>& height);

}  // namespace comarca
