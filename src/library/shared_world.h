// The thread-safe world of one recipe, behind the C API.
#pragma once

#include <atomic>
#include <list>

#include <tbb/task_arena.h>

#include "export/bundle.h"
#include "library/calls.h"
#include "library/memory_plan.h"

namespace comarca {

/// A world that any number of threads may query. It joins solved regions into blocks that serve
/// many calls, and a call for solved land waits for no other.
class SharedWorld {
 public:
  /// Throws an InputError if `memory` is too little for the recipe; see `plan_memory`. It takes
  /// over the cache of an `earlier` recipe.
  SharedWorld(Recipe valid, int threads, std::size_t memory, const SharedWorld* earlier = nullptr);

  /// One block of a sampled lattice. Neighbouring blocks share their edge samples.
  struct Piece {
    const Region& region;
    const SampledGround& ground;
    glm::ivec2 first;  ///< the column and row of its first sample in the lattice
    Job& job;
  };

  /// Samples `lattice` block by block, and calls `take` with each. Its region holds `reach` metres
  /// more. With `Effort::preview`, an endless world is only approximated.
  void sample(Call& call, const Lattice& lattice, Effort effort,
              const std::function<void(const Piece&)>& take, double reach = 0);
  /// Solves the land of `area`, and leaves it in the cache.
  void prefetch(Call& call, const Box& area);
  /// The text of features.json for `area`.
  std::string features(Call& call, const Box& area);
  void make_kit(Call& call, const Lattice& lattice, KitDetail detail, Bundle& bundle);
  void make_kit_assets(Call& call, Bundle& bundle);

  std::size_t cached_bytes() const { return cache_->retained_bytes() + block_bytes_; }

  const Recipe recipe;

 private:
  struct Block {
    Box box;
    Effort effort;
    std::shared_ptr<const Region> region;
  };

  void check_spacing(const Lattice& lattice) const;
  void run(Call& call, const std::function<void()>& work);
  Region solve(Call& call, const Box& area, Effort effort);
  Region approximate(Call& call, const Box& area, double spacing);
  std::shared_ptr<const Region> find_block(const Box& area, Effort effort);
  std::shared_ptr<const Region> block_for(Call& call, const Box& area, Effort effort);

  const MemoryPlan plan_;
  const bool is_limited_;  ///< whether it may use fewer threads than there are cores
  tbb::task_arena arena_;
  std::shared_ptr<TileCache> cache_;
  std::mutex mutex_;  ///< for the three below
  /// The latest used first. In the cache they would push out regions, which cost far more.
  std::list<Block> blocks_;
  std::atomic<std::size_t> block_bytes_ = 0;
  std::shared_ptr<const KitAssets> assets_;
};

}  // namespace comarca
