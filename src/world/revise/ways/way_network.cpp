#include "world/revise/ways/way_network.h"

#include <numeric>

namespace comarca {

double distance_to_line(std::span<const glm::dvec3> line, glm::dvec3 point) {
  double least = glm::distance(line.front(), point);
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double along = share_along(on_map(line[i - 1]), on_map(line[i]), on_map(point));
    least = std::min(least, glm::distance(blend(line[i - 1], line[i], along), point));
  }
  return least;
}

WayNetwork::WayNetwork(const Settlement& settlement) : bridges(settlement.bridges) {
  for (const Road& road : settlement.roads) {
    ways.push_back({{road.own().begin(), road.own().end()},
                    settlement.road_width,
                    Paving::cobbles,
                    true,
                    road.shared > 0,
                    road.from.kind,
                    road.to.kind});
  }
  for (const Lane& lane : settlement.lanes)
    ways.push_back({lane.points, lane.width, lane.paving, false});
}

void WayNetwork::store(Settlement& settlement) const {
  settlement.roads.clear();
  settlement.lanes.clear();
  settlement.bridges = bridges;
  for (const NetworkWay& way : ways) {
    if (way.points.size() < 2) continue;
    if (!way.is_road) {
      settlement.lanes.push_back({way.points, way.width, way.paving});
      continue;
    }
    Road road{{way.branches ? Place::Kind::edge : way.from, way.points.front()},
              {way.to, way.points.back()},
              {}};
    for (const Road& earlier : settlement.roads) {
      if (!way.branches) break;
      const auto fork = std::ranges::find(earlier.points, way.points.front());
      if (fork == earlier.points.end()) continue;
      road.points.assign(earlier.points.begin(), fork);
      road.from = earlier.from;
      break;
    }
    road.shared = int(road.points.size());
    road.points.insert(road.points.end(), way.points.begin(), way.points.end());
    settlement.roads.push_back(std::move(road));
  }
}

std::optional<WayPoint> WayNetwork::nearest(glm::dvec2 place, double reach,
                                            const std::function<bool(int)>& wanted) const {
  std::optional<WayPoint> found;
  double least = square(reach);
  for (int way = 0; way < std::ssize(ways); ++way) {
    if (wanted && !wanted(way)) continue;
    for (int i = 0; i <= ways[way].last(); ++i) {
      const glm::dvec2 away = on_map(ways[way].points[i]) - place;
      if (glm::dot(away, away) < least)
        std::tie(found, least) = std::pair(WayPoint{way, i}, glm::dot(away, away));
    }
  }
  return found;
}

std::vector<Joint> WayNetwork::joints_in(const Box& area) const {
  constexpr double widest_gap = 3;  // metres
  std::vector<std::pair<int, Box>> near;
  for (int way = 0; way < std::ssize(ways); ++way) {
    if (ways[way].points.empty()) continue;
    const Box box = bounds_of(on_map(ways[way].points)).grown(widest_gap);
    if (box.overlaps(area)) near.emplace_back(way, box);
  }
  std::vector<Joint> joints;
  for (const auto& own : near) {
    for (const bool at_start : {true, false}) {
      const glm::dvec3 end = end_of({own.first, at_start, 0, 0});
      for (const auto& [other, box] : near) {
        if (other == own.first || !area.contains(on_map(end)) || !box.contains(on_map(end)))
          continue;
        if (const double gap = distance_to_line(ways[other].points, end); gap < widest_gap)
          joints.push_back({own.first, at_start, other, gap});
      }
    }
  }
  return joints;
}

std::vector<int> WayNetwork::parts_joined_by(const std::vector<Joint>& joints) const {
  std::vector<int> parts(ways.size());
  std::iota(parts.begin(), parts.end(), 0);
  for (const Joint& joint : joints)
    std::ranges::replace(parts, int(parts[joint.way]), int(parts[joint.other]));
  return parts;
}

const Bridge* WayNetwork::bridge_at(glm::dvec3 point) const {
  const auto found = std::ranges::find_if(bridges, [&](const Bridge& bridge) {
    return std::ranges::find(bridge.deck, point) != bridge.deck.end();
  });
  return found == bridges.end() ? nullptr : &*found;
}

void WayNetwork::replace(int way, int first, int last, std::span<const glm::dvec3> points) {
  std::vector<glm::dvec3>& all = ways[way].points;
  const auto begin = all.begin() + first;
  const auto end = all.begin() + last + 1;
  std::erase_if(bridges, [&](const Bridge& bridge) {
    return std::find(begin, end, bridge.deck[bridge.deck.size() / 2]) != end;
  });
  all.insert(all.erase(begin, end), points.begin(), points.end());
}

void WayNetwork::cut(int way, int first, int last) {
  NetworkWay rest = ways[way];
  rest.points.erase(rest.points.begin(), rest.points.begin() + last);
  rest.branches = false;
  rest.from = Place::Kind::edge;
  replace(way, first, last, std::array{at({way, first})});
  ways[way].points.resize(first + 1);
  ways[way].to = Place::Kind::edge;
  if (first == 0) {
    ways[way] = std::move(rest);  // it keeps its place, before the roads that branch from it
  } else {
    ways.push_back(std::move(rest));
  }
  for (NetworkWay* part : {&ways[way], &ways.back()}) {
    if (part->points.size() < 2) part->points.clear();
  }
}

}  // namespace comarca
