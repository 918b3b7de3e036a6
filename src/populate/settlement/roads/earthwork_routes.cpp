// A* in which each cell also remembers the height and heading of the road that reached it. Only the
// cheapest arrival is kept, so the result is good rather than optimal.
#include "populate/settlement/roads/earthwork_routes.h"

#include "core/geometry/cell_queue.h"
#include "populate/settlement/roads/moves.h"

namespace comarca {
namespace {

class EarthworkSearch {
 public:
  EarthworkSearch(const RouteMap& map, const Mask& ways, const Waypoint& to)
      : map_(map),
        ways_(ways),
        to_(to),
        goal_(map.lattice.nearest(on_map(to.point))),
        arrivals_(map.lattice.cols, map.lattice.rows, Arrival()) {}

  Path run(const Waypoint& from) {
    const glm::ivec2 start = map_.lattice.nearest(on_map(from.point));
    arrivals_(start.x, start.y) = {0, float(from.point.y), from.heading};
    frontier_.push(0, arrivals_.index(start.x, start.y));
    while (!frontier_.empty()) {
      const int cell = frontier_.pop();
      if (std::exchange(arrivals_[cell].is_final, true)) continue;
      if (position_of(cell) == goal_) return course_to(cell);
      for (const Move& move : moves()) try_move(cell, move);
    }
    return {};
  }

 private:
  // Costs, in cells of level road.
  static constexpr float full_grade_cost = 1;
  static constexpr float river_cost = 7;
  static constexpr float u_turn_cost = 40;
  static constexpr float doubling_depth = 2;      // metres of cut or fill that double a road's cost
  static constexpr float way_overlap_factor = 8;  // on the cost of cut and fill

  /// The cheapest known way to reach a cell, and the state of the road there.
  struct Arrival {
    float cost = std::numeric_limits<float>::max();
    float height = 0;
    glm::vec2 heading{0};
    int previous = -1;
    bool is_final = false;
  };

  static float turn_cost(glm::vec2 before, glm::vec2 after) {
    return u_turn_cost * (1 - glm::dot(before, after)) / 2;
  }

  glm::ivec2 position_of(int cell) const { return arrivals_.cell(cell); }

  /// Relaxes the edge that `move` takes from `cell`.
  void try_move(int cell, const Move& move) {
    const Arrival& here = arrivals_[cell];
    const glm::ivec2 from = position_of(cell);
    const glm::ivec2 to = from + move.step;
    if (!arrivals_.contains(to.x, to.y)) return;
    Arrival& there = arrivals_(to.x, to.y);
    float cost = here.cost + move.length + turn_cost(here.heading, move.heading);
    if (there.is_final || cost >= there.cost) return;

    const float grade = grade_allowance * map_.max_grade;
    const float steepest = move.length * float(map_.lattice.spacing) * grade;
    const float wanted = to == goal_ ? float(to_.point.y) : map_.height(to.x, to.y);
    const float climb = std::clamp(wanted - here.height, -steepest, steepest);
    cost += full_grade_cost * square(climb / steepest) * move.length;
    if (to == goal_) {
      // The height that is still missing must be made up along the road before the goal.
      const float miss = std::abs(wanted - here.height - climb);
      cost += turn_cost(move.heading, to_.heading) +
              square(miss / doubling_depth) * miss / (grade * float(map_.lattice.spacing));
    }
    float share = 0;
    for (const glm::ivec2 via : {move.via[0], move.via[1], move.step}) {
      share += 1.0F / 3;
      const int passed = arrivals_.index(from.x + via.x, from.y + via.y);
      if (map_.passage[passed] == RouteMap::blocked) return;
      const float ground =
          bilinear(map_.height, glm::dvec2(from) + glm::dvec2(move.step) * double(share));
      const float earthwork = square((here.height + share * climb - ground) / doubling_depth);
      cost += move.length / 3 *
              (earthwork * (ways_[passed] != 0 ? way_overlap_factor : 1) +
               (map_.passage[passed] == RouteMap::river ? river_cost : 0));
      if (cost >= there.cost) return;
    }
    there = {cost, here.height + climb, move.heading, cell};
    frontier_.push(cost + glm::length(glm::vec2(goal_ - to)), arrivals_.index(to.x, to.y));
  }

  Path course_to(int cell) const {
    Path course;
    for (; cell >= 0; cell = arrivals_[cell].previous)
      course.push_back(map_.lattice.at(position_of(cell).x, position_of(cell).y));
    std::ranges::reverse(course);
    return course;
  }

  const RouteMap& map_;
  const Mask& ways_;
  const Waypoint& to_;
  glm::ivec2 goal_;
  Grid<Arrival> arrivals_;
  CellQueue frontier_;
};

}  // namespace

Path find_earthwork_route(const RouteMap& map, const Mask& ways, const Waypoint& from,
                          const Waypoint& to) {
  return EarthworkSearch(map, ways, to).run(from);
}

}  // namespace comarca
