#include "world/revise/ways/revise_roads.h"

namespace comarca {
namespace {

constexpr double way_snap = 30;  // metres from a line's end to the way that it means

/// The point of a way that the end of a line means. A road is preferred to a lane.
std::optional<WayPoint> way_at(const WayNetwork& network, glm::dvec2 place) {
  constexpr double exact = 1;  // metres
  if (const auto point = network.nearest(place, exact)) return point;
  const auto road =
      network.nearest(place, way_snap, [&](int way) { return network.ways[way].is_road; });
  return road ? road : network.nearest(place, way_snap);
}

/// Whether the way of `branch` begins on that of `trunk`.
bool branches_from(const WayNetwork& network, WayPoint branch, WayPoint trunk) {
  const NetworkWay& way = network.ways[branch.way];
  return way.branches &&
         std::ranges::count(network.ways[trunk.way].points, way.points.front()) > 0 &&
         trunk.way < branch.way;
}

/// Replaces the points of a way from `first` to `to` by a route from `start`.
void replace_way(RevisionTask& task, WayNetwork& network, WayPlanner& planner, glm::dvec3 start,
                 int first, WayPoint to, Path through) {
  constexpr int lead_points = 12;
  const NetworkWay& way = network.ways[to.way];
  const Path old = on_map(std::span(way.points).subspan(first, to.point + 1 - first));
  if (const double needed = task.zone().reach_for(old, way_influence); needed > task.zone().reach)
    return task.remark_short_reach(
        "changes nothing, since the stretch that it replaces leaves its zone.", needed);
  // The route begins a little earlier and ends a little later, so that it turns off in curves.
  const auto may_lead = [&](int point) {
    return point >= 0 && point <= way.last() && planner.may_change(on_map(way.points[point])) &&
           network.bridge_at(way.points[point]) == nullptr;
  };
  if (may_lead(first - lead_points)) {
    through.insert(through.begin(), on_map(start));
    first -= lead_points;
    start = way.points[first];
  }
  if (may_lead(to.point + lead_points)) {
    through.push_back(on_map(network.at(to)));
    to.point += lead_points;
  }
  const std::optional<Stretch> stretch =
      planner.routed_through(start, through, network.at(to), way);
  if (!stretch)
    return task.remark(
        "changes nothing, since water or buildings block every route through its points.");
  planner.build(to.way, first, to.point, *stretch);
}

}  // namespace

void draw_road(RevisionTask& task, WayNetwork& network, WayPlanner& planner) {
  Path line = task.revision.points;
  std::erase_if(line,
                [&](glm::dvec2 point) { return !task.zone().lattice().box().contains(point); });
  if (line.size() < 2) return task.remark("has fewer than two points on the map.");
  std::optional<WayPoint> from = way_at(network, line.front());
  std::optional<WayPoint> to = way_at(network, line.back());
  const bool is_backward =
      to && (!from ||
             (from->way == to->way ? from->point > to->point : branches_from(network, *from, *to)));
  if (is_backward) {
    std::swap(from, to);
    std::ranges::reverse(line);
  }
  const Path through(line.begin() + 1, line.end() - 1);
  if (from && to && from->way == to->way && from->point < to->point)
    return replace_way(task, network, planner, network.at(*from), from->point, *to, through);
  if (from && to && branches_from(network, *to, *from))
    return replace_way(task, network, planner, network.at(*from), 0, *to, through);

  const auto end_at = [&](const std::optional<WayPoint>& on_way, glm::dvec2 place) {
    return on_way ? network.at(*on_way) : at_height(place, double(task.terrain().height.at(place)));
  };
  constexpr double track_width = 2.5;  // metres
  const std::vector start{end_at(from, line.front())};
  const NetworkWay road = task.revision.is_track
                              ? NetworkWay{start, track_width, Paving::earth, false}
                              : NetworkWay{start, task.settlement().road_width, Paving::cobbles,
                                           true, from && network.ways[from->way].is_road};
  const std::optional<Stretch> stretch =
      planner.routed_through(road.points[0], through, end_at(to, line.back()), road);
  if (!stretch)
    return task.remark(
        "was not built, since water or buildings block every route through its points.");
  network.ways.push_back(road);
  planner.build(int(network.ways.size()) - 1, 0, 0, *stretch);
}

std::pair<int, int> stretch_between_junctions(const WayNetwork& network, WayPoint middle,
                                              const Box& area) {
  const NetworkWay& way = network.ways[middle.way];
  int first = middle.point;
  int last = middle.point;
  while (first > 0 && area.contains(on_map(way.points[first - 1]))) --first;
  while (last < way.last() && area.contains(on_map(way.points[last + 1]))) ++last;
  for (const Joint& joint : network.joints_in(area)) {
    if (joint.other != middle.way) continue;
    const auto point = network.nearest(on_map(network.end_of(joint)), way_snap,
                                       [&](int one) { return one == middle.way; });
    if (point && point->point < middle.point + int(middle.point == 0))
      first = std::max(first, point->point);
    if (point && point->point >= middle.point + int(middle.point == 0))
      last = std::min(last, point->point);
  }
  return {first, last};
}

}  // namespace comarca
