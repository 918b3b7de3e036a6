// The domains and constraints of an endless world. Each region is solved alone, with a wide margin,
// between trunk rivers and road crossings that are functions of position; docs/endless.md explains
// why regions then meet.
#pragma once

#include "world/endless/summary.h"
#include "world/endless/trunks.h"
#include "world/plan.h"

namespace comarca {

using BoxFilter = std::function<bool(const Box&)>;

/// Plans parts of one recipe's endless world. It must not outlive its arguments.
class EndlessWorld {
 public:
  /// Solved regions and trunks are kept in `regions`, and what is joined from them in `windows`.
  EndlessWorld(const Recipe& recipe, StageCache& regions, StageCache& windows, Job& job);

  /// The true world over `area`, joined from whole regions.
  RegionPlan plan_window(const Box& area, Effort effort) const;
  /// The area solved in one piece, with samples about `spacing` apart and nothing built on it.
  RegionPlan plan_approximation(const Box& area, double spacing) const;
  /// The area as seen from afar: true where its regions have summaries, and approximate elsewhere.
  RegionPlan plan_distance(const Box& area, double spacing) const;
  /// Makes up to `most` of the missing summaries of `wanted` regions in `area`, from its middle
  /// outward. Returns how many.
  int summarise_nearest(const Box& area, int most, const BoxFilter& wanted) const;

 private:
  Solution solve_region(glm::ivec2 region, const Pipeline& pipeline) const;
  Lazy<Summary> summary_of(glm::ivec2 region) const;
  Solution approximate(const Recipe& coarse, const Box& area, double level) const;
  /// The spacing of the finest of erosion's levels that is no finer than `spacing`.
  double level_for(double spacing) const;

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
