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

}  // namespace comarca
