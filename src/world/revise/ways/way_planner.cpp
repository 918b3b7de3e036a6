#include "world/revise/ways/way_planner.h"

#include "populate/settlement/villages/lanes.h"

namespace comarca {
namespace {

ShapeIndex index_rivers_in(const Box& box, const std::vector<River>& all) {
  std::vector<River> near;
  std::ranges::copy_if(all, std::back_inserter(near), [&](const River& river) {
    return bounds_of(on_map(river.points)).overlaps(box);
  });
  return index_rivers(near);
}

}  // namespace

WayPlanner::WayPlanner(RevisionTask& task, WayNetwork& network)
    : task_(task),
      network_(network),
      rivers_(index_rivers_in(task.zone().lattice().box(), task.terrain().rivers)) {}

bool WayPlanner::may_change(glm::dvec2 place) const {
  constexpr double rounding = 0.01;  // metres
  return task_.zone().allows(place, way_influence) &&
         std::ranges::none_of(task_.settlement().castles, [&](const Castle& castle) {
           return glm::distance(on_map(castle.position), place) <
                  plateau_radii * castle.radius + rounding;
         });
}

double WayPlanner::grade_of(const NetworkWay& way) const {
  return task_.recipe.roads.max_grade / 100 * (way.is_road ? 1 : lane_steepness);
}

CrossingRules WayPlanner::crossing_rules(const NetworkWay& way) const {
  return way.is_road ? road_crossings(rivers_) : lane_crossings(rivers_);
}

double WayPlanner::fault_of(const Stretch& stretch, const NetworkWay& way) const {
  constexpr double drowned = 1000;
  constexpr double per_excess_grade = 60;
  const DrainedTerrain& terrain = task_.terrain();
  const std::vector<glm::dvec3>& points = stretch.points;
  double fault = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const glm::dvec2 place = on_map(points[i]);
    const double run = std::max(glm::distance(on_map(points[i - 1]), place), 1.0);
    const double excess =
        std::max(std::abs(points[i].y - points[i - 1].y) / run - grade_of(way), 0.0);
    const bool is_wet = task_.is_flooded(place, 0);
    const bool strays = i + 1 < points.size() && !task_.zone().allows(place, way_influence - 2);
    fault = std::max(fault, std::abs(points[i].y - terrain.height.at(place)) +
                                per_excess_grade * excess + (is_wet ? drowned : 0) +
                                (strays ? 10 * drowned : 0));
  }
  return fault;
}

Stretch WayPlanner::regraded(const std::vector<glm::dvec3>& points, const NetworkWay& way) const {
  Stretch stretch =
      regrade_over_rivers(points, grade_of(way), task_.terrain(), crossing_rules(way));
  stretch.points.front() = points.front();
  return stretch;
}

/// A map for routes within `area`, on which only the cells that may change are open.
RouteMap WayPlanner::map_for(const Box& area, const NetworkWay& way, const Path& ends) const {
  constexpr double most_cells = 128;  // along a side
  const Box box = area.clipped(task_.zone().lattice().box());
  const double spacing = std::max(1.5 * task_.zone().lattice().spacing,
                                  std::max(box.size().x, box.size().y) / most_cells);
  RouteMap map = make_route_map(task_.terrain(), lattice_around(box, spacing), grade_of(way));
  const Lattice& lattice = map.lattice;
  for (int i = 0; i < map.passage.size(); ++i) {
    if (!may_change(lattice.at_index(i))) map.passage[i] = RouteMap::blocked;
  }
  const auto set_near = [&](glm::dvec2 place, double radius, RouteMap::Passage passage) {
    lattice.for_each_in(Box{place, place}.grown(radius), [&](int col, int row) {
      const bool is_wet = task_.is_flooded(lattice.at(col, row), 0);
      if (!is_wet) map.passage(col, row) = passage;
    });
  };
  for (const Village& village : task_.settlement().villages) {
    for (const Building& building : village.buildings)
      set_near(on_map(building.position), std::max(glm::length(building.half_size), 0.6 * spacing),
               RouteMap::blocked);
  }
  for (const glm::dvec2 end : ends) set_near(end, 1.5 * spacing, RouteMap::open);
  return map;
}

std::optional<Stretch> WayPlanner::graded(const Path& course, glm::dvec3 from, glm::dvec3 to,
                                          const RouteMap& map, const NetworkWay& way) const {
  const CrossingRules rules = crossing_rules(way);
  std::optional<Stretch> stretch =
      grade_road(course, from, to, map, task_.terrain(), task_.terrain().height, &rules);
  if (stretch) std::tie(stretch->points.front(), stretch->points.back()) = std::pair(from, to);
  return stretch;
}

std::optional<Stretch> WayPlanner::routed(const Waypoint& from, const Waypoint& to,
                                          const NetworkWay& way) const {
  constexpr double least_detour = 120;  // metres to either side
  const Path ends{on_map(from.point), on_map(to.point)};
  const double detour = std::max(least_detour, 0.8 * glm::distance(ends[0], ends[1]));
  const RouteMap map = map_for(bounds_of(ends).grown(detour), way, ends);
  const Path course = find_earthwork_route(map, Mask(map.lattice.cols, map.lattice.rows), from, to);
  return course.empty() ? std::nullopt : graded(course, from.point, to.point, map, way);
}

std::optional<Stretch> WayPlanner::routed_through(glm::dvec3 from, const Path& through,
                                                  glm::dvec3 to, const NetworkWay& way) const {
  RouteMap map = map_for(task_.zone().lattice().box(), way, {on_map(from), on_map(to)});
  Path points{on_map(from)};
  points.insert(points.end(), through.begin(), through.end());
  points.push_back(on_map(to));
  for (const float steeper : {1.0F, 1.6F, 3.0F, 8.0F}) {
    map.max_grade = steeper * float(grade_of(way));
    Path course;
    for (const int cell : route_through(map, points, {}, {}))
      course.push_back(map.lattice.at_index(cell));
    if (course.size() < 2) continue;
    if (std::optional<Stretch> stretch = graded(course, from, to, map, way)) return stretch;
  }
  return {};
}

void WayPlanner::build(int way, int first, int last, Stretch stretch) {
  constexpr double verge = 8;  // metres in which trees and fields must be looked at again
  const NetworkWay& own = network_.ways[way];
  task_.disturb(std::span(own.points).subspan(first, last + 1 - first), own.width / 2 + verge);
  task_.disturb(stretch.points, own.width / 2 + verge);
  task_.new_works.add_line(stretch.points, own.width / 2);
  network_.replace(way, first, last, stretch.points);
  for (Bridge& bridge : stretch.bridges) {
    bridge.width = own.width;
    network_.bridges.push_back(own.is_road ? std::move(bridge)
                                           : in_timber_if_short(std::move(bridge)));
  }
}

}  // namespace comarca
