// Runs plans and samples their regions, for one view of a world that changes over time.
#pragma once

#include "world/edit/editing.h"
#include "world/plan.h"
#include "world/revise/reviser.h"

namespace comarca {

/// It owns its last region and patch, so the cache finds those parts that the next request shares
/// with them, and a new brush stroke costs only the ground that it covers. For one thread at a
/// time.
class IncrementalView {
 public:
  /// Runs `plan`, and applies the recipe's revisions and edits.
  Region solve(const Recipe& recipe, const RegionPlan& plan, Effort effort, TileCache& cache,
               Job& job);
  Patch sample(const Region& region, const Lattice& lattice, TileCache& cache, Job& job);

 private:
  Region build_for_markers(Region region, Effort effort, TileCache& cache, Job& job);

  std::optional<Region> unedited_;
  Reviser reviser_;
  Reviser path_reviser_;  ///< for the same revisions, followed by the paths to markers
  EditApplier editor_;
};

}  // namespace comarca
