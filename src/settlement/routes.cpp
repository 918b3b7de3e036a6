#include "settlement/routes.h"

#include <numeric>
#include <queue>

#include "core/parallel.h"

namespace comarca {
namespace {

constexpr int longest_step = 3;          // cells; gives 32 directions, enough to hug a contour
constexpr float grade_allowance = 0.8F;  // rounding the bends shortens a road and so steepens it
constexpr float impassable = 1e30F;

// Costs, in cells of level road.
constexpr float grade_cost = 1.5F;
constexpr float hillside_cost = 2;
constexpr float earthwork_cost = 14;
constexpr float bridge_cost = 14;
constexpr float hairpin_cost = 22;
constexpr float longest_guided_move = 2.5F;  // cells: a lane is steeper, so 16 directions will do
constexpr float worn_cost = 1.1F;
constexpr float haste = 2.1F;  // the cost that a search toward a cell expects for each cell left

struct Move {
  glm::ivec2 step;
  glm::vec2 heading;
  float length;
  std::array<glm::ivec2, 2> via;  ///< the cells at its thirds
};

const std::vector<Move>& moves() {
  static const std::vector<Move> all = [] {
    std::vector<Move> list;
    for (int z = -longest_step; z <= longest_step; ++z) {
      for (int x = -longest_step; x <= longest_step; ++x) {
        if (std::gcd(x, z) != 1) continue;
        const glm::vec2 step(x, z);
        list.push_back({{x, z},
                        glm::normalize(step),
                        glm::length(step),
                        {glm::round(step / 3.0F), glm::round(step * 2.0F / 3.0F)}});
      }
    }
    return list;
  }();
  return all;
}

/// What a move costs apart from turning and the lie of the ground at its end.
float move_cost(const RouteMap& map, glm::ivec2 from, const Move& move) {
  const glm::ivec2 to = from + move.step;
  if (!map.height.contains(to.x, to.y)) return impassable;
  const auto cell = float(map.lattice.spacing);
  const float start = map.height(from.x, from.y);
  const float climb = map.height(to.x, to.y) - start;
  const float steepness = std::abs(climb) / (move.length * cell * map.max_grade * grade_allowance);
  if (steepness > 1 || map.passage(to.x, to.y) == RouteMap::closed) return impassable;

  float cost = 1 + grade_cost * steepness * steepness;
  float middle = 0;
  for (const glm::ivec2 via : move.via) {
    const std::uint8_t passage = map.passage(from.x + via.x, from.y + via.y);
    if (passage == RouteMap::closed) return impassable;
    cost += passage == RouteMap::river ? bridge_cost / 2 : 0;
    middle += map.height(from.x + via.x, from.y + via.y) / 2;
  }
  cost += map.passage(to.x, to.y) == RouteMap::river ? bridge_cost / 2 : 0;
  return cost * move.length + earthwork_cost * std::abs(middle - start - climb / 2) / cell;
}

}  // namespace

Lattice route_lattice(const Box& area, double spacing) {
  constexpr int most_samples = 257;  // along the longer side
  const int samples = int(std::max(area.size().x, area.size().y) / spacing + 1.5);
  return lattice_over(area, std::min(samples, most_samples));
}

RouteMap make_route_map(const Terrain& terrain, const Lattice& lattice, double max_grade) {
  const double riverside = 0.6 * lattice.spacing;
  RouteMap map{lattice,
               resample(terrain.height.values, terrain.height.lattice, lattice, Filter::linear),
               {},
               float(max_grade)};
  const Mask flooded = make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    return std::uint8_t(map.height(col, row) < terrain.still_water_at(lattice.at(col, row)) + 0.3F);
  });
  const Grid<float> banks = bank_distances(terrain.rivers, lattice, 2 * riverside);
  map.passage = make_grid(lattice.cols, lattice.rows, [&](int col, int row) -> std::uint8_t {
    const auto wet = [&](glm::ivec2 side) {
      return flooded.clamped(col + side.x, row + side.y) != 0;
    };
    if (wet({0, 0}) || std::ranges::any_of(neighbours, wet)) return RouteMap::closed;
    return banks(col, row) < riverside ? RouteMap::river : RouteMap::open;
  });
  return map;
}

Grid<int> find_districts(const RouteMap& map) {
  Grid<int> district(map.lattice.cols, map.lattice.rows, -1);
  std::vector<glm::ivec2> pending;
  for (int first = 0; first < district.size(); ++first) {
    if (district[first] >= 0) continue;
    district[first] = first;
    if (map.passage[first] == RouteMap::closed) continue;
    pending.emplace_back(first % district.cols(), first / district.cols());
    while (!pending.empty()) {
      const glm::ivec2 from = pending.back();
      pending.pop_back();
      for (const Move& move : moves()) {
        const glm::ivec2 to = from + move.step;
        if (!district.contains(to.x, to.y) || district(to.x, to.y) >= 0) continue;
        if (move_cost(map, from, move) == impassable) continue;
        district(to.x, to.y) = first;
        pending.push_back(to);
      }
    }
  }
  return district;
}

std::vector<int> find_route(const RouteMap& map, const std::vector<int>& sources, const Mask& goals,
                            const Guide* guide, std::optional<glm::ivec2> toward) {
  struct Arrival {
    float cost = impassable;
    int from = -1;
    glm::vec2 heading{0};
    bool settled = false;
  };
  const auto remaining = [&](glm::ivec2 cell) {
    return toward ? haste * glm::length(glm::vec2(*toward - cell)) : 0;
  };
  const int cols = map.lattice.cols;
  Grid<Arrival> best(cols, map.lattice.rows);
  using Entry = std::pair<float, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  for (const int source : sources) {
    best[source].cost = 0;
    frontier.emplace(0, source);
  }

  while (!frontier.empty()) {
    const int cell = frontier.top().second;
    frontier.pop();
    if (std::exchange(best[cell].settled, true)) continue;
    const float cost = best[cell].cost;
    if (goals[cell] != 0) {
      std::vector<int> route;
      for (int step = cell; step >= 0; step = best[step].from) route.push_back(step);
      std::ranges::reverse(route);
      return route;
    }
    const glm::ivec2 from(cell % cols, cell / cols);
    const float hillside =
        glm::length(gradient_at(map.height, from.x, from.y, map.lattice.spacing));
    for (const Move& move : moves()) {
      if (guide != nullptr && move.length > longest_guided_move) continue;
      const glm::ivec2 to = from + move.step;
      if (!best.contains(to.x, to.y) || best(to.x, to.y).cost <= cost || best(to.x, to.y).settled)
        continue;
      // Without a price on turning, a road would climb in zigzags one cell long.
      const float turn =
          best[cell].from < 0 ? 0 : (1 - glm::dot(best[cell].heading, move.heading)) / 2;
      float total = cost + move_cost(map, from, move) + hairpin_cost * turn +
                    hillside_cost * hillside * hillside * move.length;
      if (guide != nullptr) total += guide->going(to.x, to.y) * move.length;
      if (guide != nullptr && guide->worn[cell] != 0 && guide->worn(to.x, to.y) != 0 &&
          move.length < 2)
        total = std::min(total, cost + worn_cost * move.length);
      if (total >= best(to.x, to.y).cost) continue;
      best(to.x, to.y) = {total, cell, move.heading};
      frontier.emplace(total + remaining(to), best.index(to.x, to.y));
    }
  }
  return {};
}

std::vector<int> route_through(const RouteMap& map, const Path& points, std::vector<int> sources,
                               const std::vector<int>& goals) {
  constexpr double leeway = 12;  // metres by which a road may miss a point on the way
  const Lattice& lattice = map.lattice;
  const auto cells_near = [&](glm::dvec2 point, double reach) {
    std::vector<int> cells;
    lattice.for_each_in(Box{point, point}.grown(std::max(reach, 0.5001 * lattice.spacing)),
                        [&](int col, int row) {
                          if (map.passage(col, row) != RouteMap::closed)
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
