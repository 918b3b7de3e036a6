// Parallel loops. Work is split by fixed block sizes, never by the number of threads.
#pragma once

#include <functional>

#include "core/base/simd.h"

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
using Continuation = std::function<bool()>;

/// Calls `work(i)` in parallel for each i in [0, count), and runs the continuations that it returns
/// one at a time, in order of i. At most `ahead` tasks are running or waiting at once.
void parallel_in_order(int count, int ahead, const std::function<Continuation(int)>& work);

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

}  // namespace comarca
