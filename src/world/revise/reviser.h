// Applies a recipe's list of revisions to solved regions.
#pragma once

#include "core/pipeline/tile_cache.h"
#include "world/plan.h"
#include "world/region.h"

namespace comarca {

struct Country;

/// It remembers the country before the revision that changed last, so that adding or dragging one
/// costs that one and those after it, however many come before. For one thread at a time.
class Reviser {
 public:
  Region revise(Region region, Effort effort, TileCache& cache, Job& job);

 private:
  std::vector<Hash> keys_;  ///< of the last list's countries, after none of its revisions and on
  Keyed<Country> checkpoint_;
  Keyed<Country> latest_;
};

/// A box that holds all that differs between two revisions of one world, if anything does.
std::optional<Box> changed_area(const Region& before, const Region& after);

}  // namespace comarca
