// Grades and routes stretches of way on a revision's new ground.
#pragma once

#include "populate/settlement/roads/earthwork_routes.h"
#include "populate/settlement/roads/grading.h"
#include "world/revise/revision_task.h"
#include "world/revise/ways/way_network.h"

namespace comarca {

/// Metres from the middle of a way to the farthest ground that its earthworks shape.
constexpr double way_influence = 24;

class WayPlanner {
 public:
  WayPlanner(RevisionTask& task, WayNetwork& network);

  /// Whether a way may change at a place: deep enough in the zone, and not in a castle.
  bool may_change(glm::dvec2 place) const;
  /// A way's greatest grade, as rise over run.
  double grade_of(const NetworkWay& way) const;
  /// How bad a stretch is, as the metres of its deepest cutting or highest bank. Water and too
  /// steep a grade count as much more.
  double fault_of(const Stretch& stretch, const NetworkWay& way) const;

  /// The same course with new heights and bridges. Its ends stay.
  Stretch regraded(const std::vector<glm::dvec3>& points, const NetworkWay& way) const;
  /// The course with the least earthwork between two points, if water and buildings leave one.
  std::optional<Stretch> routed(const Waypoint& from, const Waypoint& to,
                                const NetworkWay& way) const;
  /// A course from `from` to `to` that passes each of `through`. It is steeper than the way's
  /// greatest grade only where it must be.
  std::optional<Stretch> routed_through(glm::dvec3 from, const Path& through, glm::dvec3 to,
                                        const NetworkWay& way) const;

  /// Puts a stretch in the place of the points from `first` to `last` of a way.
  void build(int way, int first, int last, Stretch stretch);

 private:
  RouteMap map_for(const Box& area, const NetworkWay& way, const Path& ends) const;
  CrossingRules crossing_rules(const NetworkWay& way) const;
  std::optional<Stretch> graded(const Path& course, glm::dvec3 from, glm::dvec3 to,
                                const RouteMap& map, const NetworkWay& way) const;

  RevisionTask& task_;
  WayNetwork& network_;
  ShapeIndex rivers_;
};

}  // namespace comarca
