// From a route over cells to a smooth road with heights.
#pragma once

#include "populate/settlement/roads/crossings.h"
#include "populate/settlement/roads/roads.h"

namespace comarca {

struct Stretch {
  std::vector<glm::dvec3> points;
  std::vector<Bridge> bridges;
};

/// Rounds `course` into a curve between the ends, and gives it heights that follow the ground
/// within the greatest grade and clear the rivers. None if the ends are too far apart in height.
/// With rules for `straight` bridges it follows `ground`. Without them, bridges curve with the
/// road, and it follows the heights of `map`.
std::optional<Stretch> grade_road(Path course, glm::dvec3 start, glm::dvec3 end,
                                  const RouteMap& map, const DrainedTerrain& terrain,
                                  const Field& ground, const CrossingRules* straight);

/// The same number of points between the same ends, with straight bridges and their ramps.
Stretch regrade_over_rivers(const std::vector<glm::dvec3>& points, double max_grade,
                            const DrainedTerrain& terrain, const CrossingRules& rules);

/// A straight road at the height of `from`, with points as far apart as `grade_road` gives on
/// `map`.
std::vector<glm::dvec3> level_run(glm::dvec3 from, glm::dvec3 to, const RouteMap& map);

}  // namespace comarca
