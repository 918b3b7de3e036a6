#include "analysis/cells/cell_grid.h"
#include <map>
#include "core/geometry/cell_queue.h"

namespace comarca {

CellGrid::CellGrid(const CellParams& params, const MapParams& map, const Box& covered)
    : shape(params.shape),
      area(covered),
      cols(params.columns > 0 ? params.columns : usual_cell_columns) {
  constexpr double hex_row_pitch = 0.8660254037844386;  // cell widths: the root of 3, over 2
  constexpr int most_rows = 2048;
  constexpr double slack = 0.01;  // of the map: an export's samples may end short of its edge
  if (glm::distance(area.size(), map.box().size()) < slack * map.side() && map.wraps()) {
    area = map.box();
    period = map.period();
  }
  const bool is_hex = shape == CellShape::hex;
  const double width = area.size().x / (cols + (is_hex && !period.any() ? 0.5 : 0));
  const int step =
      is_hex && period.wraps(1) ? 2 : 1;  // shifted rows must alternate over the edge too
  const double fitting =
      std::min<double>(area.size().y / (width * (is_hex ? hex_row_pitch : 1)), most_rows);
  rows = step * std::max(round_to_int(fitting / step), 1);
  pitch = {width, area.size().y / rows};
}

glm::dvec2 CellGrid::centre(int cell) const {
  const glm::ivec2 at = coordinates(cell);
  return area.low + (glm::dvec2(at) + glm::dvec2(0.5 + shift_of(at.y), 0.5)) * pitch;
}

int CellGrid::index_of(int col, int row) const {
  col = int(wrapped_index(col, period.wraps(0) ? cols : 0));
  row = int(wrapped_index(row, period.wraps(1) ? rows : 0));
  return col >= 0 && row >= 0 && col < cols && row < rows ? row * cols + col : -1;
}

int CellGrid::cell_at(glm::dvec2 place) const {
  constexpr double hex_aspect_squared = 0.75;
  const glm::dvec2 at = (period.wrapped(place) - area.low) / pitch;
  std::pair nearest(std::numeric_limits<double>::max(), 0);
  for (int row : {floor_to_int(at.y - 0.5), floor_to_int(at.y + 0.5)}) {
    if (!period.wraps(1)) row = std::clamp(row, 0, rows - 1);
    int col = floor_to_int(at.x - shift_of(row));
    if (!period.wraps(0)) col = std::clamp(col, 0, cols - 1);
    const double distance =
        square(col + 0.5 + shift_of(row) - at.x) + hex_aspect_squared * square(row + 0.5 - at.y);
    if (distance < nearest.first) nearest = {distance, index_of(col, row)};
  }
  return nearest.second;
}

int CellGrid::neighbour(int cell, int side) const {
  constexpr std::array<glm::ivec2, 4> square_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  constexpr std::array<glm::ivec2, 6> even_steps{
      {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}}};
  const glm::ivec2 at = coordinates(cell);
  glm::ivec2 step = shape == CellShape::hex ? even_steps[side] : square_steps[side];
  if (step.y != 0 && shift_of(at.y) > 0) ++step.x;
  return index_of(at.x + step.x, at.y + step.y);
}

int CellGrid::side_toward(int cell, int other) const {
  for (int side = 0; side < sides(); ++side) {
    if (neighbour(cell, side) == other) return side;
  }
  return -1;
}

bool CellGrid::is_on_rim(int cell) const { return side_toward(cell, -1) >= 0; }

/// Steps toward `goal`, and drops whatever loop or needless corner each step makes.
void CellGrid::extend(std::vector<int>& run, int goal) const {
  if (run.empty()) run.push_back(goal);
  for (int cell = run.back(), steps = 0; cell != goal && steps < cols + rows; ++steps) {
    std::pair nearest(std::numeric_limits<double>::max(), goal);
    for (int side = 0; side < sides(); ++side) {
      if (const int next = neighbour(cell, side); next >= 0)
        nearest = std::min(nearest, {period.distance(centre(next), centre(goal)), next});
    }
    cell = nearest.second;
    if (const auto visited = std::ranges::find(run, cell); visited != run.end()) {
      run.erase(visited + 1, run.end());
      continue;
    }
    if (run.size() > 1 && side_toward(run.rbegin()[1], cell) >= 0) run.pop_back();
    run.push_back(cell);
  }
}

std::vector<std::vector<int>> CellGrid::runs_along(const Path& line) const {
  std::vector<std::vector<int>> runs;
  if (line.size() < 2) return runs;
  bool was_on = false;
  for (const glm::dvec2 place :
       respaced(line, std::max(pitch.x / 3, distances_along(line).back() / 1e5))) {
    const bool is_on = covers(place);
    if (is_on && !was_on) runs.emplace_back();
    if (is_on) extend(runs.back(), cell_at(place));
    was_on = is_on;
  }
  return runs;
}

std::vector<int> cheap_way(const CellGrid& grid, int from, const std::function<bool(int)>& is_goal,
                           const std::function<float(int, int)>& step_cost, float most_cost) {
  struct Arrival {
    float cost;
    int before;
  };
  std::map<int, Arrival> reached{{from, {0, from}}};
  CellQueue queue;
  for (queue.push(0, from); !queue.empty();) {
    const int cell = queue.pop();
    if (is_goal(cell)) {
      std::vector<int> way;
      for (int back = cell; back != from; back = reached[back].before) way.push_back(back);
      return {way.rbegin(), way.rend()};
    }
    for (int side = 0; side < grid.sides(); ++side) {
      const int next = grid.neighbour(cell, side);
      if (next < 0 || reached.contains(next)) continue;
      const float cost = reached[cell].cost + step_cost(cell, next);
      if (cost > most_cost) continue;
      reached[next] = {cost, cell};
      queue.push(cost, next);
    }
  }
  return {};
}

}  // namespace comarca
