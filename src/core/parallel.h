// Parallel loops. Work is split by fixed block sizes, never by the number of threads.
#pragma once

#include <functional>

#include "core/grid.h"

namespace comarca {

constexpr int rows_per_block = 32;

/// Calls `work(begin, end)` for consecutive blocks of [0, count).
void parallel_blocks(int count, int block, const std::function<void(int, int)>& work);

int thread_count();

/// What is left of a piece of work once its parallel part is done. It returns whether to go on.
using Sequel = std::function<bool()>;

/// Calls `work(i)` for each i in [0, count) side by side, and their sequels one at a time, in
/// order. At most `ahead` are under way or waiting at once.
void parallel_in_order(int count, int ahead, const std::function<Sequel(int)>& work);

/// Calls `work(i)` for each i in [0, count), for few and large pieces of work.
template <class Work>
void parallel_for(int count, Work work) {
  parallel_blocks(count, 1, [&](int index, int /*end*/) { work(index); });
}

/// Calls `work(col, row)` for every cell.
template <class Work>
void parallel_cells(int cols, int rows, Work work) {
  parallel_blocks(rows, rows_per_block, [&](int begin, int end) {
    for (int row = begin; row < end; ++row) {
      for (int col = 0; col < cols; ++col) work(col, row);
    }
  });
}

/// The grid of `value(col, row)`.
template <class Value>
auto make_grid(int cols, int rows, Value value) {
  Grid<decltype(value(0, 0))> grid(Unfilled(), cols, rows);
  parallel_cells(cols, rows, [&](int col, int row) { grid(col, row) = value(col, row); });
  return grid;
}

/// The grid of `value(first[i], rest[i]...)`, over grids of one size.
template <class Value, class First, class... Rest>
auto map_grids(Value value, const Grid<First>& first, const Grid<Rest>&... rest) {
  return make_grid(first.cols(), first.rows(),
                   [&](int col, int row) { return value(first(col, row), rest(col, row)...); });
}

}  // namespace comarca
