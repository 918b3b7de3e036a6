#include "core/base/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <atomic>

namespace comarca {

void parallel_blocks(int count, int block, const std::function<void(int, int)>& work) {
  const int blocks = (count + block - 1) / block;
  if (blocks == 1) {
    work(0, count);
    return;
  }
  // The isolated context keeps an exception elsewhere from cancelling this loop. The isolated arena
  // keeps a thread that waits here, perhaps holding a cache's lock, from stealing unrelated work.
  tbb::task_group_context own(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(
        0, blocks, [&](int i) { work(i * block, std::min((i + 1) * block, count)); }, own);
  });
}

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

void parallel_in_order(int count, int ahead, const std::function<Continuation(int)>& work) {
  using tbb::filter_mode;
  int next = 0;
  std::atomic<bool> running = true;
  const auto next_index = [&](tbb::flow_control& flow) {
    if (next == count || !running) flow.stop();
    return next++;
  };
  const auto finish = [&](const Continuation& continuation) {
    running = running && continuation();
  };
  tbb::task_group_context own(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_pipeline(
        ahead,
        tbb::make_filter<void, int>(filter_mode::serial_in_order, next_index) &
            tbb::make_filter<int, Continuation>(filter_mode::parallel,
                                                [&](int i) { return work(i); }) &
            tbb::make_filter<Continuation, void>(filter_mode::serial_in_order, finish),
        own);
  });
}

}  // namespace comarca
