// Road grading: turns a route over cells into a smooth centreline with a vertical profile.
#pragma once

#include "populate/settlement/roads/crossings.h"
#include "populate/settlement/roads/roads.h"

namespace comarca {

/// A graded length of road, with its bridges.
struct Stretch {
  std::vector<glm::dvec3> points;
  std::vector<Bridge> bridges;
};

/// Smooths `course` into a curve from `start` to `end`, and gives it heights that follow the
/// ground, keep within the maximum grade and clear the rivers. Returns nothing if the ends differ
/// too much in height. If `straight` is given, bridges are straight and the road follows `ground`.
/// If it is null, bridges curve with the road, which follows the heights of `map`.
std::optional<Stretch> grade_road(Path course, glm::dvec3 start, glm::dvec3 end,
                                  const RouteMap& map, const DrainedTerrain& terrain,
                                  const Field& ground, const CrossingRules* straight);

/// Regrades an existing road with straight bridges and their ramps. The end points and the number
/// of points are kept.
Stretch regrade_over_rivers(const std::vector<glm::dvec3>& points, double max_grade,
                            const DrainedTerrain& terrain, const CrossingRules& rules);

/// A straight, level road at the height of `from`, with the point spacing that `grade_road` uses.
std::vector<glm::dvec3> level_run(glm::dvec3 from, glm::dvec3 to, const RouteMap& map);

}  // namespace comarca
