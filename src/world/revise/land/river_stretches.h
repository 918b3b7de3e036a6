// The stretches of river that a revision may change, and the heights of their water.
#pragma once

#include "world/revise/land/watercourse.h"

namespace comarca {

/// Consecutive points of a river that lie so deep in the zone that they may change.
struct FreeStretch {
  River& river;
  int first;
  int last;

  bool has_mouth() const { return last + 1 == std::ssize(river.points); }
  /// The height of the fixed point upstream, which the stretch cannot rise above.
  double inflow_level() const { return first > 0 ? river.points[first - 1].y : no_outfall; }
  /// The height of the fixed point downstream, which it cannot sink below.
  double outflow_level() const { return has_mouth() ? no_water : river.points[last + 1].y; }
  /// Makes the surface fall all the way, between those two and no lower than `lowest`.
  void make_falling(double lowest = no_water) const;
};

std::vector<FreeStretch> free_stretches(const RevisionTask& task);

/// A point of a river, by their indices.
struct RiverPoint {
  int river;
  int point;
};

/// The nearest point of any river but `ignored` whose edge is within `reach` metres of `place`.
std::optional<RiverPoint> river_point_near(const std::vector<River>& rivers, glm::dvec2 place,
                                           double reach, const River* ignored = nullptr);

/// The reach that takes in a river from point `from`, by `step`, until its water passes `level`.
double reach_along(const RevisionTask& task, const River& river, int from, int step, double level);

/// Removes the points before `first` and after `last`.
void keep_points(River& river, int first, int last);

/// Narrows a river toward its source, as a spring.
void taper_to_spring(River& river);

/// Lowers the rivers to ground that has been lowered under or beside them.
void lower_to_ground(const RevisionTask& task, const LocalGround& ground);

/// Brings each mouth to the level of the water that it ends in.
void level_mouths(const RevisionTask& task, const LocalGround& ground);

}  // namespace comarca
