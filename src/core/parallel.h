// Parallel loops. Work is split by fixed block sizes, never by the number of threads.
#pragma once

#include <functional>

#include "core/grid.h"
#include "core/simd.h"

namespace comarca {

constexpr int rows_per_block = 32;

/// Splits [0, count) into blocks of `block` items, and calls `work(begin, end)` for each in
/// parallel.
void parallel_blocks(int count, int block, const std::function<void(int, int)>& work);

/// `parallel_blocks` for plain loops over arrays: `work` is also compiled for AVX2.
template <class Work>
void vectorised_blocks(int count, int block, Work work) {
  parallel_blocks(count, block, [&](int begin, int end) { vectorised([&] { work(begin, end); }); });
}

/// The number of threads that a parallel loop can use.
int thread_count();

/// The serial part of a task, run after its parallel part. Returns false to stop the loop.
using Sequel = std::function<bool()>;

/// Calls `work(i)` in parallel for each i in [0, count), and runs the continuations that it returns
/// one at a time, in order of i. At most `ahead` tasks are running or waiting at once.
void parallel_in_order(int count, int ahead, const std::function<Sequel(int)>& work);

/// Calls `work(i)` in parallel for each i in [0, count). Meant for a few large tasks.
template <class Work>
void parallel_for(int count, Work work) {
  parallel_blocks(count, 1, [&](int index, int /*end*/) { work(index); });
}

/// Runs two tasks in parallel. The calling thread takes `first`, so that should be the longer.
template <class First, class Second>
void side_by_side(First first, Second second) {
  parallel_for(2, [&](int task) { task == 0 ? first() : second(); });
}

/// Calls `work(col, row)` in parallel for every cell.
template <class Work>
void parallel_cells(int cols, int rows, Work work) {
  parallel_blocks(rows, rows_per_block, [&](int begin, int end) {
    for (int row = begin; row < end; ++row) {
      for (int col = 0; col < cols; ++col) work(col, row);
    }
  });
}

/// Builds a grid from `value(col, row)`, in parallel.
template <class Value>
auto make_grid(int cols, int rows, Value value) {
  Grid<decltype(value(0, 0))> grid(Unfilled(), cols, rows);
  parallel_cells(cols, rows, [&](int col, int row) { grid(col, row) = value(col, row); });
  return grid;
}

/// Builds a grid from `value(first[i], rest[i]...)`, in parallel. All grids must have one size.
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
