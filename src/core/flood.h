#pragma once

#include <deque>
#include "core/grid.h"
#include "core/math.h"

namespace comarca {

/// Spreads from the `front` over cells that share an edge. `enter(index)` is asked about each
/// neighbour of a cell that was entered, and must mark those that it accepts, to refuse them later.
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

/// The same, from those cells of the grid's rim that `enter` accepts.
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
