// The domains and constraints of an endless world. Each region is solved alone, with a wide margin,
// between trunk rivers and road crossings that are functions of position; docs/endless.md explains
// why regions then meet.
#pragma once

#include "world/endless/region_rules.h"
#include "world/endless/summary.h"

namespace comarca {

using BoxFilter = std::function<bool(const Box&)>;

/// About the most bytes that one solved region takes.
double bytes_of_region(const Recipe& recipe);
/// The bytes of the solved regions that a window of `size` metres is joined from, wherever it lies.
std::size_t bytes_of_regions_under(const Recipe& recipe, glm::dvec2 size);

/// Plans parts of one recipe's endless world. It must not outlive its arguments.
class EndlessWorld {
 public:
  /// The cache retains solved regions and trunks. What is joined from them is large and quick to
  /// make, so it is found only while it is in use.
  EndlessWorld(const Recipe& recipe, TileCache& cache, Job& job);

  /// `area`, with all the ground that decides what the edits do to it and to the villages, lanes
  /// and fields that reach into it.
  Box area_needed_for(const Box& area) const;
  /// The true world over `area`, joined from whole regions.
  RegionPlan plan_window(const Box& area, Effort effort) const;
  /// Whether the cache has all the regions that such a window is joined from.
  bool has_regions_for(const Box& area, Effort effort) const;
  /// Solves those regions, and sets `held` to them. While they are held, the cache finds them
  /// whatever its budget.
  void hold_regions_for(const Box& area, Effort effort, std::vector<TileCache::Value>& held) const;

  /// The area solved in one piece, with samples about `spacing` apart and nothing built on it. It
  /// is quick and close to the truth, for display only.
  RegionPlan plan_approximation(const Box& area, double spacing) const;
  /// The area as seen from afar: true where its regions have summaries, and approximate elsewhere.
  RegionPlan plan_distance(const Box& area, double spacing) const;

  /// Makes up to `most` of the missing summaries of `wanted` regions in `area`, from its middle
  /// outward, and returns how many. `held` is set to all summaries that the area then has, for
  /// `plan_distance` finds them only while they are held.
  int summarise_nearest(const Box& area, int most, const BoxFilter& wanted,
                        std::vector<Keyed<Summary>>& held) const;

 private:
  std::vector<glm::ivec2> regions_for(const Box& area, Effort effort) const;
  Solution solve_region(glm::ivec2 region) const;
  Lazy<Summary> summary_of(glm::ivec2 region) const;
  Solution approximate(const Recipe& coarse, const Box& area, double level) const;
  /// The spacing of the finest of erosion's levels that is no finer than `spacing`.
  double level_for(double spacing) const;

  const Recipe& recipe_;
  Pipeline pipeline_;
  double side_;  ///< metres across a region
  Lattice grid_;
  RegionRules rules_;
};

}  // namespace comarca
