// Parallel loops. Work is split by fixed block sizes, never by the number of threads.
#pragma once

#include <functional>

#include "core/grid.h"
#include "core/simd.h"

namespace comarca {

constexpr int rows_per_block = 32;

/// Calls `work(begin, end)` for consecutive blocks of [0, count).
void parallel_blocks(int count, int block, const std::function<void(int, int)>& work);

/// The same for plain loops over arrays, which gain from wide registers.
template <class Work>
void vectorised_blocks(int count, int block, Work work) {
  parallel_blocks(count, block, [&](int begin, int end) { vectorised([&] { work(begin, end); }); });
}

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

/// Calls both. This thread takes the first, so that should be the longer.
template <class First, class Second>
void side_by_side(First first, Second second) {
  parallel_for(2, [&](int task) { task == 0 ? first() : second(); });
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
  using Result = decltype(value(first[0], rest[0]...));
  Grid<Result> grid(Unfilled(), first.cols(), first.rows());
  const auto fill = [value](int count, Result* __restrict out, const auto*... in) {
    for (int i = 0; i < count; ++i) out[i] = value(in[i]...);
  };
  constexpr int cells_per_block = 1 << 14;
  vectorised_blocks(grid.size(), cells_per_block, [&](int begin, int end) {
    fill(end - begin, &grid[begin], &first[begin], &rest[begin]...);
  });
  return grid;
}

}  // namespace comarca
