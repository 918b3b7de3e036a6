#include "core/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace comarca {

void parallel_blocks(int count, int block, const std::function<void(int, int)>& work) {
  const int blocks = (count + block - 1) / block;
  if (blocks == 1) {
    work(0, count);
    return;
  }
  // Isolated twice over: a failure elsewhere must not cut this loop short, and a thread that
  // waits here, perhaps holding a cache's lock, must not pick up unrelated work.
  tbb::task_group_context own(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(
        0, blocks, [&](int i) { work(i * block, std::min((i + 1) * block, count)); }, own);
  });
}

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

}  // namespace comarca
