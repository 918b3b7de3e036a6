// Joins castles into a network. Each new road leaves the roads already built, wherever that is
// cheapest, for the nearest castle that has none.
#include "populate/settlement/roads/roads.h"

#include "populate/settlement/roads/realignment.h"

namespace comarca {
namespace {

/// Where the graded part of a road ends.
struct RoadEnd {
  glm::dvec3 point;
  std::optional<glm::dvec3> beyond;  ///< the road goes on to here, straight and level
};

/// Grows the network one road at a time. A "stop" is a castle or border crossing that needs a road.
class RoadBuilder {
 public:
  RoadBuilder(const std::vector<Plateau>& plateaus, const Sites& sites, const RoadParams& params,
              const DrainedTerrain& terrain, const Sampler& ground, RouteMap map)
      : plateaus_(plateaus),
        sites_(sites),
        params_(params),
        terrain_(terrain),
        map_(std::move(map)),
        realigner_(terrain, ground, map_.lattice.spacing) {
    network_.gates.assign(plateaus.size(), {0, 1});
    if (params.bridges == Bridging::straight) rivers_ = index_rivers(terrain.rivers);
    level_ground(plateaus, map_.lattice, map_.height);
    for (const Plateau& castle : plateaus)
      castles_.add_line(std::array{castle.position, castle.position},
                        plateau_radii * castle.radius);
    for (int i = 0; i < stops(); ++i) waiting_.push_back(i);
    for (const Crossing& crossing : sites.crossings) {
      const int cell = cell_at(on_map(inside(crossing)));
      map_.height[cell] = float(crossing.point.y);
      map_.passage[cell] = RouteMap::open;
    }
  }

  RoadNetwork build(Job& job) && {
    const bool joins_castles = params_.enabled;
    for (int i = 0; i < sites_.roads.size(); ++i) {
      for (const Path& points : parts_within(sites_.roads[i].points, map_.lattice.box()))
        build_sketched(points);
    }
    while (joins_castles && !junctions_.empty() && !waiting_.empty() && reach_next_stop(0, map_))
      job.check();
    if (joins_castles) join_waiting_stops(job);
    if (joins_castles) join_missed_crossings();
    return std::move(network_);
  }

 private:
  /// A point of a built road, by their indices, from which another may branch.
  struct Junction {
    int road;
    int point;
  };

  /// Stops are numbered through the castles and then the crossings.
  int stops() const { return int(plateaus_.size() + sites_.crossings.size()); }

  const Crossing* crossing(int stop) const {
    const auto index = stop - std::ssize(plateaus_);
    return index < 0 ? nullptr : &sites_.crossings[index];
  }

  /// The point one cell inside the region from a border crossing.
  glm::dvec3 inside(const Crossing& crossing) const {
    return crossing.point + at_height(crossing.inward * map_.lattice.spacing, 0.0);
  }

  int cell_at(glm::dvec2 place) const {
    const glm::ivec2 cell = map_.lattice.nearest(place);
    return map_.height.index(cell.x, cell.y);
  }

  glm::dvec2 place_of(int cell) const { return map_.lattice.at_index(cell); }

  /// The cells where a road reaches a stop: a castle's levelled ground, or the cell by a crossing.
  std::vector<int> cells_of_stop(int index) const {
    if (const Crossing* border = crossing(index)) return {cell_at(on_map(inside(*border)))};
    const Plateau& castle = plateaus_[index];
    const glm::dvec2 middle = on_map(castle.position);
    const double reach = plateau_radii * castle.radius;
    std::vector<int> cells{cell_at(middle)};
    map_.lattice.for_each_in(Box{middle, middle}.grown(reach), [&](int col, int row) {
      if (glm::distance(map_.lattice.at(col, row), middle) > reach) return;
      cells.push_back(map_.height.index(col, row));
    });
    return cells;
  }

  /// Builds one network after another, each as far as roads can reach. A crossing that water cuts
  /// off from every other stop gets a road to the shore, since the neighbour's road leads to it.
  void join_waiting_stops(Job& job) {
    while (!waiting_.empty()) {
      const int first = waiting_.front();
      waiting_.erase(waiting_.begin());
      earlier_junctions_.merge(junctions_);
      junctions_.clear();
      while (!waiting_.empty()) {
        job.report("Building roads", 1 - float(waiting_.size()) / float(stops()));
        if (!reach_next_stop(first, map_)) break;
      }
      if (!junctions_.empty()) continue;
      if (sites_.open_edge) connect_to_nearest(first, find_outlets(map_.height, no_water));
      if (crossing(first) != nullptr) connect_to_nearest(first, shores());
    }
  }

  /// A crossing on a valley's side may have no route within the grade. The neighbour's road leads
  /// there all the same, so it gets a steeper route, which is then graded through a cutting.
  void join_missed_crossings() {
    junctions_.merge(earlier_junctions_);
    for (int stop = int(plateaus_.size()); stop < stops() && !junctions_.empty(); ++stop) {
      const glm::dvec3 border = crossing(stop)->point;
      const auto ends_there = [&](const Road& road) {
        return road.points.front() == border || road.points.back() == border;
      };
      for (const float grade_factor : {2.0F, 4.0F, 8.0F}) {
        if (std::ranges::any_of(network_.roads, ends_there)) break;
        RouteMap steeper = map_;
        steeper.max_grade *= grade_factor;
        steeper.passage[cells_of_stop(stop).front()] = RouteMap::open;
        waiting_ = {stop};
        reach_next_stop(stop, steeper);
      }
    }
  }

  /// Open cells beside the sea or a lake, clear of the border.
  Mask shores() const {
    return make_grid(map_.lattice.cols, map_.lattice.rows, [&](int col, int row) {
      const auto is_wet = [&](glm::ivec2 side) {
        const glm::dvec2 place = map_.lattice.at(col + 2 * side.x, row + 2 * side.y);
        return terrain_.height.at(place) < terrain_.still_water_at(place);
      };
      const bool is_inside =
          map_.passage.contains(col - 2, row - 2) && map_.passage.contains(col + 2, row + 2);
      return std::uint8_t(is_inside && map_.passage(col, row) == RouteMap::open &&
                          std::ranges::any_of(neighbours, is_wet));
    });
  }

  /// Builds a road from the current network, or from stop `first` if that is empty, to the waiting
  /// stop that is cheapest to reach on `routes`. Returns false if none can be reached.
  bool reach_next_stop(int first, const RouteMap& routes) {
    Mask goals(map_.lattice.cols, map_.lattice.rows);
    for (const int castle : waiting_) {
      for (const int cell : cells_of_stop(castle)) goals[cell] = std::uint8_t(castle + 1);
    }
    std::vector<int> sources = junctions_.empty() ? cells_of_stop(first) : std::vector<int>();
    for (const auto& [cell, junction] : junctions_) sources.push_back(cell);

    const std::vector<int> route = find_route(routes, sources, goals);
    if (route.empty()) return false;

    const int stop = goals[route.back()] - 1;
    std::erase(waiting_, stop);
    Road road{};
    if (!junctions_.empty()) {
      const auto [earlier, point] = junctions_.at(route.front());
      const std::vector<glm::dvec3>& points = network_.roads[earlier].points;
      road.points.assign(points.begin(), points.begin() + point + 1);
      road.shared = point;
      road.from = network_.roads[earlier].from;
    }
    build_along(std::move(road), junctions_.empty() ? std::optional(first) : std::nullopt, stop,
                route);
    return true;
  }

  /// Builds a road between an isolated stop and the cheapest of `goals`.
  void connect_to_nearest(int stop, const Mask& goals) {
    std::vector<int> route = find_route(map_, cells_of_stop(stop), goals);
    std::ranges::reverse(route);
    if (!route.empty()) build_along({}, std::nullopt, stop, route);
  }

  /// The castle without a road whose plateau holds `place`, if any.
  std::optional<int> castle_at(glm::dvec2 place) const {
    const auto found = std::ranges::find_if(waiting_, [&](int stop) {
      return crossing(stop) == nullptr && glm::distance(on_map(plateaus_[stop].position), place) <
                                              plateau_radii * plateaus_[stop].radius;
    });
    return found == waiting_.end() ? std::nullopt : std::optional(*found);
  }

  /// Builds a sketched road through the points, exceeding the maximum grade if it must.
  void build_sketched(const Path& points) {
    const std::optional<int> first = castle_at(points.front());
    std::optional<int> last = castle_at(points.back());
    if (last == first) last.reset();
    const float usual_grade = map_.max_grade;
    for (const float grade_factor : {1.0F, 1.6F, 3.0F, 8.0F}) {
      map_.max_grade = grade_factor * usual_grade;
      RouteMap detours = map_;
      for (const int stop : waiting_) {
        if (stop == first || stop == last || crossing(stop) != nullptr) continue;
        for (const int cell : cells_of_stop(stop)) detours.passage[cell] = RouteMap::blocked;
      }
      const std::vector<int> route =
          route_through(detours, points, first ? cells_of_stop(*first) : std::vector<int>(),
                        last ? cells_of_stop(*last) : std::vector<int>());
      if (route.size() < 2 || !build_along({}, first, last, route, points)) continue;
      std::erase_if(waiting_, [&](int stop) { return stop == first || stop == last; });
      break;
    }
    map_.max_grade = usual_grade;
  }

  RoadEnd open_end(int cell) const {
    return {at_height(place_of(cell), double(map_.height[cell])), {}};
  }

  /// Where a road that ends in `cell` meets a castle: straight through the gate to the middle.
  RoadEnd gateway(int index, int cell, int next) {
    if (const Crossing* border = crossing(index)) return {inside(*border), border->point};
    const Plateau& castle = plateaus_[index];
    glm::dvec2& gate = network_.gates[index];
    const glm::dvec2 middle = on_map(castle.position);
    const glm::dvec2 outside =
        place_of(glm::distance(place_of(cell), middle) > castle.radius / 2 ? cell : next);
    if (outside != middle) gate = glm::normalize(outside - middle);
    return {at_height(middle + gate * (plateau_radii * castle.radius), castle.position.y),
            castle.position};
  }

  /// Builds the road along `route` from stop `first` to stop `last`. An end without a stop is open.
  /// Returns false if the road cannot be graded.
  bool build_along(Road road, std::optional<int> first, std::optional<int> last,
                   const std::vector<int>& route, const Path& waypoints = {}) {
    const bool branches = !road.points.empty();
    const auto inward = [&](std::size_t from_end) { return std::min(from_end, route.size() - 1); };
    RoadEnd start = open_end(route.front());
    if (!road.points.empty()) {
      start.point = road.points.back();
      road.points.pop_back();
    } else if (first) {
      start = gateway(*first, route.front(), route[inward(1)]);
    }
    const RoadEnd end = last ? gateway(*last, route.back(), route[route.size() - 1 - inward(1)])
                             : open_end(route.back());

    Path course;
    for (const int cell : route) course.push_back(place_of(cell));
    const CrossingRules straight = road_crossings(rivers_);
    const CrossingRules* crossings = params_.bridges == Bridging::straight ? &straight : nullptr;
    std::optional<Stretch> stretch =
        grade_road(course, start.point, end.point, map_, terrain_, terrain_.height, crossings);
    if (!stretch) return false;
    realigner_.realign(*stretch, {map_, crossings, built_, castles_, waypoints});
    if (start.beyond) {
      road.points = level_run(*start.beyond, start.point, map_);
      road.points.pop_back();
    }
    road.points.insert(road.points.end(), stretch->points.begin(), stretch->points.end());
    if (end.beyond) {
      const std::vector<glm::dvec3> run = level_run(end.point, *end.beyond, map_);
      road.points.insert(road.points.end(), run.begin() + 1, run.end());
    }
    for (Bridge& bridge : stretch->bridges) bridge.width = params_.width;
    std::ranges::move(stretch->bridges, std::back_inserter(network_.bridges));
    const auto kind_of = [&](std::optional<int> stop) {
      return stop && crossing(*stop) == nullptr ? Place::Kind::castle : Place::Kind::edge;
    };
    if (!branches) road.from = {kind_of(first), road.points.front()};
    road.to = {kind_of(last), road.points.back()};
    if (first) block_stop(*first);
    if (last) block_stop(*last);
    add_to_network(std::move(road));
    return true;
  }

  /// A castle has one gate, so no other road may enter it.
  void block_stop(int stop) {
    for (const int cell : cells_of_stop(stop)) map_.passage[cell] = RouteMap::blocked;
  }

  /// Adds a road to the network, and records where later roads may branch from it.
  void add_to_network(Road road) {
    for (int i = road.shared; i < std::ssize(road.points); ++i) {
      const int cell = cell_at(on_map(road.points[i]));
      if (map_.passage[cell] != RouteMap::open) continue;
      const Junction here{int(network_.roads.size()), i};
      const auto [entry, added] = junctions_.emplace(cell, here);
      if (!added && entry->second.road != here.road) continue;
      const auto miss = [&](int point) {
        return glm::distance(on_map(road.points[point]), place_of(cell));
      };
      if (miss(i) < miss(entry->second.point)) entry->second = here;
      map_.height[cell] = float(road.points[entry->second.point].y);
    }
    built_.add_line(road.own(), params_.width / 2);
    network_.roads.push_back(std::move(road));
  }

  const std::vector<Plateau>& plateaus_;
  const Sites& sites_;
  const RoadParams& params_;
  const DrainedTerrain& terrain_;
  ShapeIndex rivers_;
  ShapeIndex castles_;
  ShapeIndex built_;  ///< the roads so far
  RouteMap map_;
  Realigner realigner_;
  RoadNetwork network_;
  std::vector<int> waiting_;                   ///< stops without a road
  std::map<int, Junction> junctions_;          ///< by cell: where a new road may leave the network
  std::map<int, Junction> earlier_junctions_;  ///< those of the networks that are finished
};

}  // namespace

Params describe(RoadParams& p) {
  using enum Rank;
  return {
      {"enabled", "Roads", &p.enabled, "Join the castles, or a lone one to the map's edge.", main},
      {"max_grade", "Greatest grade", &p.max_grade, "Steeper ground is climbed in switchbacks.",
       main, within(2, 100), "%", slider(4, 30)},
      {"width", "Width", &p.width, "Of the paving.", more, within(1, 12), "m"},
      {"bridges", "Bridges", Choice(&p.bridges, {"curved", "straight"}),
       "With `straight`, a road keeps off the banks and crosses in one line. With `curved`, a "
       "bridge follows the road's bends."},
      {"surface", "Surface", Choice(&p.surface, {"earth", "gravel", "cobbles", "climate"}),
       "With `climate`, roads are cobbled, but turn to dirt in deserts."},
  };
}

RoadNetwork build_roads(const std::vector<Plateau>& plateaus, const Sites& sites,
                        const RoadParams& params, const DrainedTerrain& terrain,
                        const Sampler& ground, RouteMap map, Job& job) {
  return RoadBuilder(plateaus, sites, params, terrain, ground, std::move(map)).build(job);
}

}  // namespace comarca
