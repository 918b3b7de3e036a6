// Joins castles into a network. Each new road leaves the roads already built, wherever that is
// cheapest, for the nearest castle that has none.
#include "settlement/roads.h"

#include <fmt/format.h>

#include "settlement/grading.h"

namespace comarca {
namespace {

constexpr int route_samples = 257;  // along the longer side, at most

class Network {
 public:
  Network(Settlement& settlement, const SettlementTask& task, RouteMap map)
      : settlement_(settlement),
        terrain_(task.terrain),
        crossings_(task.crossings.value_or(std::vector<Crossing>())),
        bounded_(!task.crossings),
        map_(std::move(map)) {
    level_ground(settlement.castles, map_.lattice, map_.height);
    for (int i = 0; i < stops(); ++i) waiting_.push_back(i);
    for (const Crossing& crossing : crossings_) {
      const int cell = cell_at(on_map(inside(crossing)));
      map_.height[cell] = float(crossing.point.y);
      map_.passage[cell] = RouteMap::open;
    }
  }

  void build(Job& job) {
    while (!waiting_.empty()) {
      const int first = waiting_.front();
      waiting_.erase(waiting_.begin());
      junctions_.clear();
      while (!waiting_.empty()) {
        job.report("Building roads", 1 - float(waiting_.size()) / float(stops()));
        if (!reach_next_stop(first)) break;
      }
      if (junctions_.empty() && !(bounded_ && reach_the_edge(first))) note_unreached(first);
    }
    for (Road& road : settlement_.roads) {
      for (std::optional<int>* end : {&road.from, &road.to}) {
        if (*end && crossing(**end) != nullptr) end->reset();
      }
    }
  }

 private:
  struct Junction {
    int road;
    int point;
  };

  /// Stops are numbered through the castles and then the crossings.
  int stops() const { return int(settlement_.castles.size() + crossings_.size()); }

  const Crossing* crossing(int stop) const {
    const auto index = stop - std::ssize(settlement_.castles);
    return index < 0 ? nullptr : &crossings_[index];
  }

  glm::dvec3 inside(const Crossing& crossing) const {
    return crossing.point + at_height(crossing.inward * map_.lattice.spacing, 0.0);
  }

  int cell_at(glm::dvec2 place) const {
    const glm::ivec2 cell = map_.lattice.nearest(place);
    return map_.height.index(cell.x, cell.y);
  }

  glm::dvec2 place_of(int cell) const {
    return map_.lattice.at(cell % map_.lattice.cols, cell / map_.lattice.cols);
  }

  /// The cells of a castle's levelled ground, or the one by a crossing.
  std::vector<int> grounds(int index) const {
    if (const Crossing* border = crossing(index)) return {cell_at(on_map(inside(*border)))};
    const Castle& castle = settlement_.castles[index];
    const glm::dvec2 middle = on_map(castle.position);
    const double reach = plateau_radii * castle.radius;
    std::vector<int> cells{cell_at(middle)};
    map_.lattice.for_each_in(Box{middle, middle}.grown(reach), [&](int col, int row) {
      if (glm::distance(map_.lattice.at(col, row), middle) > reach) return;
      cells.push_back(map_.height.index(col, row));
    });
    return cells;
  }

  bool reach_next_stop(int first) {
    Mask goals(map_.lattice.cols, map_.lattice.rows);
    for (const int castle : waiting_) {
      for (const int cell : grounds(castle)) goals[cell] = std::uint8_t(castle + 1);
    }
    std::vector<int> sources = junctions_.empty() ? grounds(first) : std::vector<int>();
    for (const auto& [cell, junction] : junctions_) sources.push_back(cell);
    const std::vector<int> route = find_route(map_, sources, goals);
    if (route.empty()) return false;

    const int castle = goals[route.back()] - 1;
    std::erase(waiting_, castle);
    Road road{first, castle, {}};
    if (!junctions_.empty()) {
      const auto [earlier, point] = junctions_.at(route.front());
      const std::vector<glm::dvec3>& points = settlement_.roads[earlier].points;
      road.points.assign(points.begin(), points.begin() + point + 1);
      road.shared = point;
    }
    if (!pave(std::move(road), route)) note_unreached(castle);
    return true;
  }

  bool reach_the_edge(int castle) {
    std::vector<int> route = find_route(map_, grounds(castle), find_outlets(map_.height, no_water));
    std::ranges::reverse(route);
    return !route.empty() && pave({std::nullopt, castle, {}}, route);
  }

  /// Where a road that ends in `cell` meets a castle: straight through the gate to the middle.
  RoadEnd gateway(int index, int cell, int next) {
    if (const Crossing* border = crossing(index)) return {inside(*border), border->point};
    Castle& castle = settlement_.castles[index];
    const glm::dvec2 middle = on_map(castle.position);
    const glm::dvec2 outside =
        place_of(glm::distance(place_of(cell), middle) > castle.radius / 2 ? cell : next);
    if (outside != middle) castle.gate = glm::normalize(outside - middle);
    return {at_height(middle + castle.gate * (plateau_radii * castle.radius), castle.position.y),
            castle.position};
  }

  bool pave(Road road, const std::vector<int>& route) {
    const auto inward = [&](std::size_t from_end) { return std::min(from_end, route.size() - 1); };
    RoadEnd start{at_height(place_of(route.front()), double(map_.height[route.front()])), {}};
    if (!road.points.empty()) {
      start.point = road.points.back();
      road.points.pop_back();
    } else if (road.from) {
      start = gateway(*road.from, route.front(), route[inward(1)]);
    }
    const RoadEnd end = gateway(*road.to, route.back(), route[route.size() - 1 - inward(1)]);

    Path course;
    for (const int cell : route) course.push_back(place_of(cell));
    std::optional<Stretch> stretch = grade_road(course, start, end, map_, terrain_);
    if (!stretch) return false;
    road.points.insert(road.points.end(), stretch->points.begin(), stretch->points.end());
    std::ranges::move(stretch->bridges, std::back_inserter(settlement_.bridges));
    open_to_traffic(std::move(road));
    return true;
  }

  /// Closes the road's castles to other roads, and lets them branch from it.
  void open_to_traffic(Road road) {
    for (const std::optional<int> castle : {road.from, road.to}) {
      if (!castle) continue;
      for (const int cell : grounds(*castle)) map_.passage[cell] = RouteMap::closed;
    }
    for (int i = road.shared; i < std::ssize(road.points); ++i) {
      const int cell = cell_at(on_map(road.points[i]));
      if (map_.passage[cell] != RouteMap::open) continue;
      const Junction here{int(settlement_.roads.size()), i};
      const auto [entry, added] = junctions_.emplace(cell, here);
      if (!added && entry->second.road != here.road) continue;
      const auto miss = [&](int point) {
        return glm::distance(on_map(road.points[point]), place_of(cell));
      };
      if (miss(i) < miss(entry->second.point)) entry->second = here;
      map_.height[cell] = float(road.points[entry->second.point].y);
    }
    settlement_.roads.push_back(std::move(road));
  }

  void note_unreached(int castle) {
    const auto serves = [&](const Road& road) { return road.from == castle || road.to == castle; };
    if (!bounded_ || std::ranges::any_of(settlement_.roads, serves)) return;
    settlement_.notes.push_back(
        fmt::format("No road reaches castle {} within the greatest grade.", castle));
  }

  Settlement& settlement_;
  const Terrain& terrain_;
  std::vector<Crossing> crossings_;
  bool bounded_;
  RouteMap map_;
  std::vector<int> waiting_;           ///< stops without a road
  std::map<int, Junction> junctions_;  ///< by cell: where a new road may leave the network
};

}  // namespace

Params describe(RoadParams& p) {
  using enum Rank;
  return {
      {"enabled", "Roads", &p.enabled, "Join the castles, or a lone one to the map's edge.", main},
      {"max_grade", "Greatest grade", &p.max_grade, "Steeper ground is climbed in switchbacks.",
       main, within(2, 100), "%", slider(4, 30)},
      {"width", "Width", &p.width, "Of the paving.", more, within(1, 12), "m"},
  };
}

Lattice route_lattice(const Box& area, double spacing) {
  const int samples = int(std::max(area.size().x, area.size().y) / spacing + 1.5);
  return lattice_over(area, std::min(samples, route_samples));
}

Settlement settle(const SettlementTask& task, Job& job) {
  Settlement settlement;
  settlement.road_width = task.roads.width;
  const bool crossed = task.crossings && !task.crossings->empty();
  if (task.castles.count == 0 && task.castles.placed.empty() && !crossed) return settlement;
  job.report("Siting castles", 0);
  RouteMap map =
      make_route_map(task.terrain, route_lattice(task.area, task.terrain.lattice.spacing),
                     task.roads.max_grade / 100);
  settlement.castles = site_castles(task.castles, task.seed, task.terrain, map, settlement.notes);
  const auto missing = task.castles.count + std::ssize(task.castles.placed) -
                       std::ssize(settlement.notes) - std::ssize(settlement.castles);
  if (missing > 0 && !task.crossings) {
    settlement.notes.push_back(fmt::format("There is no dry, level site for {} of the {} castles.",
                                           missing, task.castles.count));
  }
  if (task.roads.enabled) Network(settlement, task, std::move(map)).build(job);
  return settlement;
}

}  // namespace comarca
