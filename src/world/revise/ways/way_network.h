// The roads and lanes of a settlement as one list, for revisions to change.
#pragma once

#include "core/geometry/shape_index.h"
#include "populate/settlement/settlement.h"

namespace comarca {

/// A lane, or the stretch that a road adds to the network. A removed one has no points.
struct NetworkWay {
  std::vector<glm::dvec3> points;
  double width;
  Paving paving;
  bool is_road;
  bool branches = false;  ///< a road that begins on a point of an earlier road
  Place::Kind from = Place::Kind::edge;
  Place::Kind to = Place::Kind::edge;

  int last() const { return int(points.size()) - 1; }
};

/// A point of a way, by their indices.
struct WayPoint {
  int way;
  int point;
};

/// An end of one way that lies on another.
struct Joint {
  int way;
  bool at_start;
  int other;
  double gap;  ///< metres from the end to the other's middle, which need not be 0
};

struct WayNetwork {
  explicit WayNetwork(const Settlement& settlement);

  /// Writes the ways and bridges back. A road that branches gets its parent's points again.
  void store(Settlement& settlement) const;

  glm::dvec3 at(WayPoint where) const { return ways[where.way].points[where.point]; }
  glm::dvec3 end_of(const Joint& joint) const {
    return joint.at_start ? ways[joint.way].points.front() : ways[joint.way].points.back();
  }
  /// The nearest point within `reach` metres of `place`, on a way whose index `wanted` accepts.
  std::optional<WayPoint> nearest(glm::dvec2 place, double reach,
                                  const std::function<bool(int)>& wanted = {}) const;
  /// Every joint within `area`. An end that lies on several ways has a joint with each.
  std::vector<Joint> joints_in(const Box& area) const;
  /// For each way, a number that it shares with all the ways that `joints` connect it to.
  std::vector<int> parts_joined_by(const std::vector<Joint>& joints) const;
  /// The bridge that a point of a way lies on, or null.
  const Bridge* bridge_at(glm::dvec3 point) const;
  /// Puts `points` in the place of those from `first` to `last`, and removes the bridges of those.
  void replace(int way, int first, int last, std::span<const glm::dvec3> points);
  /// Removes the points between `first` and `last`. What is left after them is a way of its own.
  void cut(int way, int first, int last);

  std::vector<NetworkWay> ways;
  std::vector<Bridge> bridges;
};

/// The distance in three dimensions from `point` to a line, which must not be empty.
double distance_to_line(std::span<const glm::dvec3> line, glm::dvec3 point);

}  // namespace comarca
