#include "populate/settlement/roads/routes.h"

#include "core/geometry/cell_queue.h"
#include "populate/settlement/roads/move_filter.h"

namespace comarca {
namespace {

constexpr float impassable = 1e30F;
constexpr float settled = -1;  // the cost of a closed cell, which no move can improve on

// Costs, in cells of level road.
constexpr float grade_cost = 1.5F;    // for each cell of length at the greatest climb
constexpr float hillside_cost = 2;    // for each cell of length, times the ground's slope squared
constexpr float earthwork_cost = 14;  // for each cell's width of cut or fill
constexpr float bridge_cost = 14;     // for each cell of length over a river
constexpr float hairpin_cost = 22;    // for a full reversal
constexpr float longest_guided_move = 2.5F;  // cells: a lane is steeper, so 16 directions will do
constexpr float existing_road_cost = 1.1F;   // for each cell of length along an existing road
constexpr float heuristic_weight =
    2.1F;  // the cost that a search toward a cell expects for each cell left

/// The most that a move may climb or fall, in metres.
float greatest_climb(const RouteMap& map, const Move& move) {
  return move.length * float(map.lattice.spacing) * map.max_grade * grade_allowance;
}

/// The cost of a move's length, grade, bridging and earthworks. Turns and side slope are extra.
float move_cost(const RouteMap& map, glm::ivec2 from, const Move& move) {
  const glm::ivec2 to = from + move.step;
  if (!map.height.contains(to.x, to.y)) return impassable;
  const auto cell = float(map.lattice.spacing);
  const float start = map.height(from.x, from.y);
  const float climb = map.height(to.x, to.y) - start;
  const float steepness = std::abs(climb) / greatest_climb(map, move);
  if (steepness > 1 || map.passage(to.x, to.y) == RouteMap::blocked) return impassable;

  float cost = 1 + grade_cost * steepness * steepness;
  float middle = 0;
  for (const glm::ivec2 via : move.via) {
    const std::uint8_t passage = map.passage(from.x + via.x, from.y + via.y);
    if (passage == RouteMap::blocked) return impassable;
    cost += passage == RouteMap::river ? bridge_cost / 2 : 0;
    middle += map.height(from.x + via.x, from.y + via.y) / 2;
  }
  cost += map.passage(to.x, to.y) == RouteMap::river ? bridge_cost / 2 : 0;
  return cost * move.length + earthwork_cost * std::abs(middle - start - climb / 2) / cell;
}

/// Dijkstra's search, or A* toward a cell.
class RouteSearch {
 public:
  RouteSearch(const RouteMap& map, const Guide* guide, std::optional<glm::ivec2> toward)
      : map_(map),
        guide_(guide),
        toward_(toward),
        costs_(map.lattice.cols, map.lattice.rows, impassable),
        arrivals_(map.lattice.cols, map.lattice.rows, no_move) {
    for (const Move& move : moves()) {
      if (guide != nullptr && move.length > longest_guided_move) continue;
      edges_.push_back({move, costs_.index(move.step.x, move.step.y)});
      filter_.add(move, greatest_climb(map, move));
    }
  }

  std::vector<int> run(const std::vector<int>& sources, const Mask& goals) {
    for (const int source : sources) {
      costs_[source] = 0;
      frontier_.push(0, source);
    }
    while (!frontier_.empty()) {
      const int cell = frontier_.pop();
      const float cost = std::exchange(costs_[cell], settled);
      if (cost == settled) continue;
      if (goals[cell] != 0) return route_to(cell);
      expand(cell, cost);
    }
    return {};
  }

 private:
  static constexpr std::uint8_t no_move = 255;

  /// A move, with what the inner loop needs precomputed.
  struct Edge {
    Move move;
    int offset;  ///< the change in cell index
  };

  /// Relaxes the edges that leave a cell.
  void expand(int cell, float cost) {
    const glm::ivec2 from = costs_.cell(cell);
    const float hillside =
        glm::length(gradient_at(map_.height, from.x, from.y, map_.lattice.spacing));
    // An existing road may be followed however steep it is.
    const float leeway = guide_ != nullptr && guide_->worn[cell] != 0 ? impassable : 0;
    for (std::uint32_t bits = filter_.promising(map_.height, costs_, cell, cost, leeway); bits != 0;
         bits &= bits - 1) {
      const int choice = std::countr_zero(bits);
      const Move& move = edges_[choice].move;
      const glm::ivec2 to = from + move.step;
      if (!costs_.contains(to.x, to.y)) continue;
      const int next = cell + edges_[choice].offset;
      // Without a price on turning, a road would climb in zigzags one cell long.
      const float turn =
          arrivals_[cell] == no_move
              ? 0
              : (1 - glm::dot(edges_[arrivals_[cell]].move.heading, move.heading)) / 2;
      const auto total_with = [&](float own) {
        float total =
            cost + own + hairpin_cost * turn + hillside_cost * hillside * hillside * move.length;
        if (guide_ == nullptr) return total;
        total += guide_->travel_cost[next] * move.length;
        const bool is_worn = guide_->worn[cell] != 0 && guide_->worn[next] != 0 && move.length < 2;
        return is_worn ? std::min(total, cost + existing_road_cost * move.length) : total;
      };
      if (total_with(move.length) >= costs_[next]) continue;  // no move costs less than its length
      const float total = total_with(move_cost(map_, from, move));
      if (total >= costs_[next]) continue;
      costs_[next] = total;
      arrivals_[next] = std::uint8_t(choice);
      frontier_.push(
          total + (toward_ ? heuristic_weight * glm::length(glm::vec2(*toward_ - to)) : 0), next);
    }
  }

  std::vector<int> route_to(int cell) const {
    std::vector<int> route{cell};
    while (arrivals_[route.back()] != no_move)
      route.push_back(route.back() - edges_[arrivals_[route.back()]].offset);
    std::ranges::reverse(route);
    return route;
  }

  const RouteMap& map_;
  const Guide* guide_;
  std::optional<glm::ivec2> toward_;
  std::vector<Edge> edges_;
  MoveFilter filter_;
  Grid<float> costs_;
  Grid<std::uint8_t> arrivals_;  ///< the index of the edge that each cell was reached by
  CellQueue frontier_;
};

}  // namespace

Lattice route_lattice(const Box& area, double spacing) {
  constexpr int most_samples = 257;  // along the longer side
  const int samples = int(std::max(area.size().x, area.size().y) / spacing + 1.5);
  return lattice_over(area, std::min(samples, most_samples));
}

RouteMap make_route_map(const DrainedTerrain& terrain, const Lattice& lattice, double max_grade) {
  constexpr double riverside_cells = 0.6;  // a cell this near a bank needs a bridge
  constexpr float least_freeboard = 0.3F;  // metres above still water
  const double riverside = riverside_cells * lattice.spacing;
  RouteMap map{lattice,
               resample(terrain.height.values, terrain.height.lattice, lattice, Filter::linear),
               {},
               float(max_grade)};
  const Mask flooded = map_grids(
      [](float ground, float water) { return std::uint8_t(ground < water + least_freeboard); },
      map.height, terrain.still_water_on(lattice));
  const Grid<float> banks = bank_distances(terrain.rivers, lattice, 2 * riverside);
  map.passage = make_grid(lattice.cols, lattice.rows, [&](int col, int row) -> std::uint8_t {
    const auto wet = [&](glm::ivec2 side) {
      return flooded.clamped(col + side.x, row + side.y) != 0;
    };
    if (wet({0, 0}) || std::ranges::any_of(neighbours, wet)) return RouteMap::blocked;
    return banks(col, row) < riverside ? RouteMap::river : RouteMap::open;
  });
  return map;
}

Grid<int> find_components(const RouteMap& map) {
  const std::vector<Move>& all_moves = moves();
  MoveFilter filter;
  for (const Move& move : all_moves) filter.add(move, greatest_climb(map, move));
  Grid<int> component(map.lattice.cols, map.lattice.rows);
  std::iota(component.begin(), component.end(), 0);
  Grid<float> costs = map_grids(
      [](std::uint8_t passage) { return passage == RouteMap::blocked ? settled : impassable; },
      map.passage);
  std::vector<int> reached;
  const auto spread_from = [&](int cell) {
    const glm::ivec2 from = costs.cell(cell);
    for (std::uint32_t bits = filter.promising(map.height, costs, cell, 0, 0); bits != 0;
         bits &= bits - 1) {
      const Move& move = all_moves[std::countr_zero(bits)];
      if (move_cost(map, from, move) == impassable) continue;
      const int next = cell + costs.index(move.step.x, move.step.y);
      if (std::exchange(costs[next], settled) == settled) continue;
      component[next] = component[cell];
      reached.push_back(next);
    }
  };
  vectorised([&] {
    for (int first = 0; first < costs.size(); ++first) {
      if (std::exchange(costs[first], settled) == settled) continue;
      reached = {first};
      for (std::size_t done = 0; done < reached.size();) spread_from(reached[done++]);
    }
  });
  return component;
}

std::vector<int> find_route(const RouteMap& map, const std::vector<int>& sources, const Mask& goals,
                            const Guide* guide, std::optional<glm::ivec2> toward) {
  RouteSearch search(map, guide, toward);
  std::vector<int> route;
  vectorised([&] { route = search.run(sources, goals); });
  return route;
}

std::vector<int> route_through(const RouteMap& map, const Path& points, std::vector<int> sources,
                               const std::vector<int>& goals) {
  constexpr double leeway = 12;  // metres by which a road may miss a point on the way
  const Lattice& lattice = map.lattice;
  const auto cells_near = [&](glm::dvec2 point, double reach) {
    std::vector<int> cells;
    lattice.for_each_in(Box{point, point}.grown(std::max(reach, 0.5001 * lattice.spacing)),
                        [&](int col, int row) {
                          if (map.passage(col, row) != RouteMap::blocked)
                            cells.push_back(map.passage.index(col, row));
                        });
    return cells;
  };
  std::vector<int> route;
  for (std::size_t i = sources.empty() ? 0 : 1; i < points.size(); ++i) {
    const bool is_end = i == 0 || i + 1 == points.size();
    const std::vector<int> cells = i + 1 == points.size() && !goals.empty()
                                       ? goals
                                       : cells_near(points[i], is_end ? 0 : leeway);
    if (sources.empty() || cells.empty()) {
      if (sources.empty()) sources = cells;
      continue;
    }
    Mask wanted(lattice.cols, lattice.rows);
    for (const int cell : cells) wanted[cell] = 1;
    const std::vector<int> leg = find_route(map, sources, wanted);
    if (leg.empty()) return {};
    route.insert(route.end(), leg.begin() + (route.empty() ? 0 : 1), leg.end());
    sources = {leg.back()};
  }
  return route;
}

}  // namespace comarca
