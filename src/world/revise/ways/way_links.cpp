#include "world/revise/ways/way_links.h"

#include <fmt/format.h>

namespace comarca {
namespace {

struct Link {
  WayPoint from;
  WayPoint to;
  double length;  ///< metres, in a straight line
};

/// For each end of a way that may change, the link to the nearest point of each way that it has
/// been parted from. The shortest come first.
std::vector<Link> possible_links(const std::vector<int>& before, const std::vector<int>& now,
                                 const WayNetwork& network, const WayPlanner& planner) {
  constexpr double longest_link = 1000;  // metres
  std::vector<Link> links;
  for (int way = 0; way < std::ssize(before); ++way) {
    if (network.ways[way].points.empty()) continue;
    for (const WayPoint end : {WayPoint{way, 0}, WayPoint{way, network.ways[way].last()}}) {
      const glm::dvec2 place = on_map(network.at(end));
      if (!planner.may_change(place)) continue;
      for (int other = 0; other < std::ssize(before); ++other) {
        if (before[other] != before[way] || now[other] == now[way]) continue;
        const auto to = network.nearest(place, longest_link, [=](int one) { return one == other; });
        if (to && planner.may_change(on_map(network.at(*to))))
          links.push_back({end, *to, glm::distance(network.at(end), network.at(*to))});
      }
    }
  }
  std::ranges::stable_sort(links, {}, &Link::length);
  return links;
}

}  // namespace

void link_parted_ways(RevisionTask& task, const std::vector<Joint>& joints, WayNetwork& network,
                      WayPlanner& planner) {
  constexpr int most_failures = 6;
  constexpr double worst_fault = 20;  // metres of cut or fill
  const std::vector<int> before = network.parts_joined_by(joints);
  std::vector<int> now = network.parts_joined_by(network.joints_in(task.zone().lattice().box()));
  const auto is_open = [&](const Link& link) { return now[link.from.way] != now[link.to.way]; };
  const std::vector<Link> links = possible_links(before, now, network, planner);
  int failures = 0;
  for (const Link& link : links) {
    if (!is_open(link) || failures == most_failures) continue;
    const NetworkWay& own = network.ways[link.from.way];
    const NetworkWay way{{network.at(link.from)}, own.width, own.paving, own.is_road};
    const std::optional<Stretch> stretch =
        planner.routed({way.points[0]}, {network.at(link.to)}, way);
    if (!stretch || planner.fault_of(*stretch, way) > worst_fault) {
      ++failures;
      continue;
    }
    network.ways.push_back(way);
    planner.build(int(network.ways.size()) - 1, 0, 0, *stretch);
    std::ranges::replace(now, int(now[link.from.way]), int(now[link.to.way]));
  }
  if (const auto open = std::ranges::find_if(links, is_open); open != links.end()) {
    const glm::dvec3 end = network.at(open->from);
    task.remark_short_reach(
        fmt::format("cuts off the way that ends at {:.0f}, {:.0f}.", end.x, end.z),
        1.5 * task.revision.reach);
  }
}

}  // namespace comarca
