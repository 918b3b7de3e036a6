#include "populate/settlement/roads/routes.h"

#include "core/geometry/cell_queue.h"
#include "populate/settlement/roads/moves.h"

namespace comarca {
namespace {

constexpr float impassable = 1e30F;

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
      constexpr float rounding = 1.001F;
      edges_.push_back(
          {move, costs_.index(move.step.x, move.step.y), rounding * greatest_climb(map, move)});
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
  static constexpr float settled = -1;  // marks a closed cell: no move can improve on this cost
  static constexpr std::uint8_t no_move = 255;

  /// A move, with what the inner loop needs precomputed.
  struct Edge {
    Move move;
    int offset;  ///< the change in cell index
    float greatest_climb;
  };

  /// A bit for each move that is not too steep, and could better the cost of the cell that it
  /// reaches. Most fail, in no order that a processor could predict, so this does not branch.
  std::uint32_t promising_moves(int cell, float cost) const {
    const int last = costs_.size() - 1;
    const float start = map_.height[cell];
    // An existing road may be followed however steep it is.
    const float leeway = guide_ != nullptr && guide_->worn[cell] != 0 ? impassable : 0;
    std::uint32_t bits = 0;
    for (auto i = std::ssize(edges_) - 1; i >= 0; --i) {
      const Edge& edge = edges_[i];
      const int to = std::clamp(cell + edge.offset, 0, last);
      bits = bits << 1U |
             (std::uint32_t(cost + edge.move.length < costs_[to]) &
              std::uint32_t(std::abs(map_.height[to] - start) <= edge.greatest_climb + leeway));
    }
    return bits;
  }

  /// Relaxes the edges that leave a cell.
  void expand(int cell, float cost) {
    const glm::ivec2 from = costs_.cell(cell);
    const float hillside =
        glm::length(gradient_at(map_.height, from.x, from.y, map_.lattice.spacing));
    for (std::uint32_t bits = promising_moves(cell, cost); bits != 0; bits &= bits - 1) {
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
  const Mask flooded = make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    return std::uint8_t(map.height(col, row) <
                        terrain.still_water_at(lattice.at(col, row)) + least_freeboard);
  });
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
  Grid<int> component(map.lattice.cols, map.lattice.rows, -1);
  std::vector<glm::ivec2> pending;
  const std::vector<Move>& all_moves = moves();
  for (int first = 0; first < component.size(); ++first) {
    if (component[first] >= 0) continue;
    component[first] = first;
    if (map.passage[first] == RouteMap::blocked) continue;
    pending.push_back(component.cell(first));
    while (!pending.empty()) {
      const glm::ivec2 from = pending.back();
      pending.pop_back();
      for (const Move& move : all_moves) {
        const glm::ivec2 to = from + move.step;
        if (!component.contains(to.x, to.y) || component(to.x, to.y) >= 0) continue;
        if (move_cost(map, from, move) == impassable) continue;
        component(to.x, to.y) = first;
        pending.push_back(to);
      }
    }
  }
  return component;
}

std::vector<int> find_route(const RouteMap& map, const std::vector<int>& sources, const Mask& goals,
                            const Guide* guide, std::optional<glm::ivec2> toward) {
  return RouteSearch(map, guide, toward).run(sources, goals);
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
