// Villages are sited one by one, the largest first. Lanes join them, streets grow from the lanes,
// and buildings line both.
#pragma once

#include <vector>

#include "core/pipeline/params.h"
#include "populate/settlement/settlement.h"
#include "terrain/climate/climate.h"

namespace comarca {

constexpr int most_villages = 128;

/// The recipe's village settings. `describe` gives their units and limits.
struct VillageParams {
  int count = 0;
  int houses = 110;
  std::vector<glm::dvec2> placed;
  double leeway = 150;
  SitingMethod siting = SitingMethod::ranked;

  bool any() const { return count > 0 || !placed.empty(); }
};

Params describe(VillageParams& params);

/// Where villages and fields may lie: away from the border where an endless world's regions blend.
Box settled_area(const Domain& domain);

/// Returns `settlement` with villages and their lanes added. `max_grade` is the roads', in percent.
/// `seed` is the world's. `ground` gives the exported heights before anything is built.
Settlement add_villages(const VillageParams& params, double max_grade, Hash seed,
                        const Domain& domain, const DrainedTerrain& terrain, const Sampler& ground,
                        const Climate& climate, Settlement settlement, Job& job);

}  // namespace comarca
