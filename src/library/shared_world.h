#pragma once

#include <tbb/task_arena.h>
#include <list>
#include "world/generator.h"

namespace comarca {

/// A world that any number of threads ask for parts of. They take turns to solve, and sample side
/// by side.
class SharedWorld {
 public:
  /// 0 is no limit. Throws an InputError if `memory` is too little for the recipe.
  SharedWorld(Recipe valid, int threads, std::size_t memory);

  /// A part of a lattice. Neighbours share their edge samples.
  struct Piece {
    const Region& region;
    const SampledGround& ground;
    glm::ivec2 first;  ///< its place in the lattice
  };

  void sample(const Lattice& lattice, Effort effort, const std::function<void(const Piece&)>& take);
  std::string features(const Box& area);

  std::optional<Job::Progress> progress() const;
  void cancel();

  const Recipe recipe;

 private:
  class Call;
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
