// Finds the way that water takes from a place, and cuts a valley for it.
#pragma once

#include "world/revise/land/local_ground.h"

namespace comarca {

/// The points of a stream from its source down. A point's y is the water's surface.
using Watercourse = std::vector<glm::dvec3>;

/// Stands for the level of an outfall where water cannot end.
constexpr float no_outfall = 1e9F;

/// Metres from the middle of a river to the farthest ground that it shapes.
inline double river_influence(double width) { return 16 + 1.3 * width; }

using RiverFilter = std::function<bool(const River&)>;

struct WatercourseRequest {
  Path sources;                       ///< the stream may begin at any of these
  float level;                        ///< metres: the height of its water there
  float deepest_cut;                  ///< metres that it may run below the ground
  RiverFilter ignored{};              ///< the rivers that it may not end in, if any
  double width = 0;                   ///< metres; 0 for a dry valley
  bool may_end_at_own_level = false;  ///< else, with several sources, a lake at `level` is its own
};

/// For each cell, the level of the river, lake or sea that a stream can end in, or `no_outfall`.
Grid<float> outfall_levels(const LocalGround& ground, const std::vector<River>& rivers,
                           const RiverFilter& ignored);

/// The course with the least cutting to water that is no higher, or off the map. A dry valley may
/// also end on lower ground at the zone's edge. It is empty if the zone has no such course.
Watercourse find_watercourse(const RevisionTask& task, const LocalGround& ground,
                             const WatercourseRequest& request);

/// The reach in metres with which `find_watercourse` would find a course, or 0 if none would do.
double reach_for_watercourse(const RevisionTask& task, const LocalGround& ground,
                             const WatercourseRequest& request);

/// Lowers the ground along a course to its water. The sides keep their shape, and sink with it.
void open_valley(const Watercourse& course, double width, LocalGround& ground);

}  // namespace comarca
