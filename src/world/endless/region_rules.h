// The constraints under which regions that are solved apart will meet.
#pragma once

#include "world/endless/trunks.h"
#include "world/plan.h"

namespace comarca {

/// In region widths: how far either side of a border the regions are blended.
constexpr double region_overlap = 1.0 / 32;

/// What all regions of one world share: its base land, its trunk rivers and its sketched water. It
/// must not outlive its arguments.
class RegionRules {
 public:
  /// `stretched_over` is as in `Constraints`.
  RegionRules(const Recipe& recipe, Lazy<Coastline> coastline,
              const std::optional<Lattice>& stretched_over, const Pipeline& pipeline);

  const Lazy<BaseLand>& base() const { return base_; }

  /// The constraints of the region that `domain` owns. `seed` is that of its castles and roads.
  Constraints of_region(const Domain& domain, Hash seed) const;
  /// The constraints of land that is solved in one piece, with nothing built on it.
  Constraints of_wilderness(const Domain& domain) const;

  /// The trunks and sketched rivers that may bear on `area`.
  Lazy<Waterways> rivers_near(const Box& area) const;

 private:
  const Recipe& recipe_;
  Pipeline pipeline_;
  double valley_reach_;  ///< metres
  Lazy<Coastline> coastline_;
  std::optional<Lattice> stretched_over_;
  Lazy<BaseLand> base_;
  Lazy<TrunkPlanner> trunks_;
  Lazy<Waterways> sketched_;
};

}  // namespace comarca
