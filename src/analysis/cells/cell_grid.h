// The geometry of a board of square or hexagonal cells.
#pragma once

#include "core/geometry/curve.h"
#include "recipe/board.h"
#include "terrain/base/map.h"

namespace comarca {

/// Cells are numbered row by row from the north-west. Hexagons point north, and the odd rows lie
/// half a cell to the east. A cell's sides are numbered clockwise from the east.
class CellGrid {
 public:
  /// The board wraps where the map does, if `area` is all of it.
  CellGrid(const CellParams& params, const MapParams& map, const Box& area);

  int size() const { return cols * rows; }
  int sides() const { return shape == CellShape::hex ? 6 : 4; }
  glm::ivec2 coordinates(int cell) const { return {cell % cols, cell / cols}; }
  glm::dvec2 centre(int cell) const;
  /// The cell that holds `place`, or the nearest.
  int cell_at(glm::dvec2 place) const;
  /// Whether `place`, or a copy of it, is on the board.
  bool covers(glm::dvec2 place) const { return area.contains(period.wrapped(place)); }

  /// The cell beyond a side, or -1 off the board.
  int neighbour(int cell, int side) const;
  /// The side of `cell` that `other` lies beyond, or -1.
  int side_toward(int cell, int other) const;
  bool is_on_rim(int cell) const;

  /// The cells that a line runs through, each beside the one before and none twice. A line that
  /// leaves the board has a run for each stretch that is on it.
  std::vector<std::vector<int>> runs_along(const Path& line) const;

  CellShape shape;
  Box area;
  Period period;
  int cols;
  int rows;
  glm::dvec2 pitch;  ///< metres from one column to the next, and from one row to the next

 private:
  /// The index of a column and a row, or -1 off the board.
  int index_of(int col, int row) const;
  double shift_of(int row) const { return shape == CellShape::hex && row % 2 != 0 ? 0.5 : 0; }
  void extend(std::vector<int>& run, int goal) const;
};

/// A cheap way from `from` to a cell for which `is_goal`: its cells after `from`, or none. A step
/// costs `step_cost(cell, next)`, and the whole way at most `most_cost`. Each cell keeps the first
/// way that reaches it.
std::vector<int> cheap_way(const CellGrid& grid, int from, const std::function<bool(int)>& is_goal,
                           const std::function<float(int, int)>& step_cost, float most_cost);

/// The cost of a step that may not be taken.
constexpr float barred = std::numeric_limits<float>::infinity();

/// Breadth-first searches of limited depth, which cost only the cells that they reach.
class CellSearch {
 public:
  explicit CellSearch(const CellGrid& grid) : grid_(grid), visits_(grid.size()) {}

  /// Whether `to` lies within `most_steps` of `from`, over sides for which `is_open(cell, side)`.
  template <class IsOpen>
  bool reaches(int from, int to, int most_steps, IsOpen is_open) {
    visits_[from] = ++search_;
    std::vector<int> front{from};
    for (int step = 0; step < most_steps && !front.empty() && visits_[to] != search_; ++step) {
      for (const int cell : std::exchange(front, {})) {
        for (int side = 0; side < grid_.sides(); ++side) {
          const int next = grid_.neighbour(cell, side);
          if (next >= 0 && is_open(cell, side) && std::exchange(visits_[next], search_) != search_)
            front.push_back(next);
        }
      }
    }
    return visits_[to] == search_;
  }

 private:
  const CellGrid& grid_;
  std::vector<int> visits_;  ///< the last search that reached each cell
  int search_ = 0;
};

}  // namespace comarca
