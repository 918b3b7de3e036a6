// How a world of the library keeps to a bound on its memory.
#pragma once

#include "recipe/recipe.h"

namespace comarca {

struct MemoryPlan {
  int threads;  ///< that may solve at once
  std::size_t cache_bytes;
  std::size_t block_bytes;  ///< for land that is joined from the regions in the cache
};

/// 0 for `threads` or `memory` (bytes) means no limit. Throws an InputError if `memory` is too
/// little for the recipe.
MemoryPlan plan_memory(const Recipe& recipe, int threads, std::size_t memory);

}  // namespace comarca
