// Breadth-first flood fill over the cell indices of a grid.
#pragma once

#include <deque>
#include "core/base/math.h"
#include "core/geometry/grid.h"

namespace comarca {

/// Flood-fills from the cells in `front`, with 4-connectivity. `enter(index)` returns whether to
/// spread into a neighbour. It must mark each cell that it accepts, and refuse that cell from then
/// on.
template <class Enter>
void flood(int cols, int rows, std::deque<int> front, Enter enter) {
  for (; !front.empty(); front.pop_front()) {
    const int cell = front.front();
    const int col = cell % cols;
    if (col > 0 && enter(cell - 1)) front.push_back(cell - 1);
    if (col + 1 < cols && enter(cell + 1)) front.push_back(cell + 1);
    if (cell >= cols && enter(cell - cols)) front.push_back(cell - cols);
    if (cell < cols * (rows - 1) && enter(cell + cols)) front.push_back(cell + cols);
  }
}

/// Runs `flood` from every cell on the grid's border that `enter` accepts.
template <class Enter>
void flood_from_rim(int cols, int rows, Enter enter) {
  std::deque<int> front;
  for (int row = 0; row < rows; ++row) {
    const int step = row == 0 || row == rows - 1 ? 1 : std::max(cols - 1, 1);
    for (int cell = row * cols; cell < (row + 1) * cols; cell += step) {
      if (enter(cell)) front.push_back(cell);
    }
  }
  flood(cols, rows, std::move(front), enter);
}

/// Calls `visit(index)` for each cell that shares an edge with `cell`. On an axis that `wraps`, the
/// first and last cells do.
template <class T, class Visit>
void for_each_beside(const Grid<T>& grid, int cell, glm::bvec2 wraps, Visit visit) {
  const int cols = grid.cols();
  const int col = cell % cols;
  if (col > 0 || wraps.x) visit(col > 0 ? cell - 1 : cell + cols - 1);
  if (col + 1 < cols || wraps.x) visit(col + 1 < cols ? cell + 1 : cell - col);
  if (cell >= cols || wraps.y) visit(cell >= cols ? cell - cols : cell + grid.size() - cols);
  if (cell + cols < grid.size() || wraps.y) visit(cell + cols < grid.size() ? cell + cols : col);
}

/// The connected components of a mask.
struct Components {
  Grid<int> labels;        ///< each cell's index in `sizes`, or -1 outside the mask
  std::vector<int> sizes;  ///< in cells
};

inline Components find_components(const Grid<std::uint8_t>& mask, glm::bvec2 wraps) {
  Components found{{mask.cols(), mask.rows(), -1}, {}};
  std::vector<int> reached;
  const auto enter = [&](int cell) {
    if (mask[cell] == 0 || found.labels[cell] >= 0) return;
    found.labels[cell] = int(found.sizes.size());
    reached.push_back(cell);
  };
  for (int first = 0; first < mask.size(); ++first) {
    reached.clear();
    enter(first);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is read
    for (std::size_t i = 0; i < reached.size(); ++i)
      for_each_beside(mask, reached[i], wraps, enter);
    if (!reached.empty()) found.sizes.push_back(int(reached.size()));
  }
  return found;
}

}  // namespace comarca
