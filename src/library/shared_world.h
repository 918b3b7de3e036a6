// The thread-safe world behind the C API.
#pragma once

#include <tbb/task_arena.h>
#include <list>
#include "world/generator.h"

namespace comarca {

/// A world that any number of threads may query. Solving is serialised, and sampling is parallel.
class SharedWorld {
 public:
  /// 0 for `threads` or `memory` (bytes) means no limit. Throws an InputError if `memory` is too
  /// little for the recipe.
  SharedWorld(Recipe valid, int threads, std::size_t memory);

  /// One block of a sampled lattice. Neighbouring blocks share their edge samples.
  struct Piece {
    const Region& region;
    const SampledGround& ground;
    glm::ivec2 first;  ///< the column and row of its first sample in the lattice
    Job& job;
  };

  /// Samples `lattice` block by block, and calls `take` with each. Its region holds `reach` metres
  /// more.
  void sample(const Lattice& lattice, Effort effort, const std::function<void(const Piece&)>& take,
              double reach = 0);
  /// The text of features.json for `area`.
  std::string features(const Box& area);

  /// The progress of the oldest call under way, or none if there is no call.
  std::optional<Job::Progress> progress() const;
  /// Cancels the calls that are under way. Later ones are not affected.
  void cancel();

  const Recipe recipe;

 private:
  class Call;
  /// The progress and cancellation state of one call.
  struct Task {
    Job job;
    int pieces = 1;
    float reported = 0;  ///< the most progress so far, since stages repeat
  };

  Region solve(const Box& area, Effort effort, Job& job);

  tbb::task_arena arena_;
  std::mutex solving_;
  Generator generator_;
  mutable std::mutex listing_;
  mutable std::list<Task> tasks_;  ///< of the calls under way, the oldest first
};

}  // namespace comarca
