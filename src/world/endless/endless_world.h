// The domains and constraints of an endless world. Each region is solved alone, with a wide margin,
// between trunk rivers and road crossings that are functions of position; docs/endless.md explains
// why regions then meet.
#pragma once

#include "world/endless/trunks.h"
#include "world/plan.h"

namespace comarca {

/// Plans parts of one recipe's endless world. It must not outlive its arguments.
class EndlessWorld {
 public:
  /// Solved regions and trunks are kept in `regions`, and what is joined from them in `windows`.
  EndlessWorld(const Recipe& recipe, StageCache& regions, StageCache& windows, Job& job);

  /// The true world over at least `area`, joined from whole regions.
  RegionPlan plan_window(const Box& area, Effort effort) const;
  /// The area solved in one piece, with samples about `spacing` apart and nothing built on it.
  RegionPlan plan_approximation(const Box& area, double spacing) const;

 private:
  Solution solve_region(glm::ivec2 region, const Pipeline& pipeline) const;
  RegionPlan with_forests(const Recipe& recipe, const Solution& solution, const Lattice& lattice,
                          const Box& area, bool plant) const;

  const Recipe& recipe_;
  StageCache& regions_;
  Job& job_;
  Pipeline windows_;
  double side_;  ///< metres across a region
  Lattice grid_;
  Lazy<Coastline> coastline_;
  Lazy<BaseLand> base_;
  Lazy<TrunkPlanner> trunks_;
  Lazy<Waterways> sketched_;
};

}  // namespace comarca
