// Carves lake basins into eroded valleys, and repairs the valleys of planned rivers.
#pragma once

#include "terrain/erosion/erosion.h"
#include "terrain/erosion/network.h"

namespace comarca {

/// Where a stream may be dammed, and how its valleys flood. Heights are shares of the relief.
struct LakeRules {
  double least_basin;  ///< map widths
  float lowest_model;  ///< in the network's model
  float lowest_base;   ///< in the base land
  double widest_arm;   ///< map widths from the middle of a lake's arm to its shore
};

inline auto members_of(const LakeRules& rules) {
  const auto& [least_basin, lowest_model, lowest_base, widest_arm] = rules;
  return std::tie(least_basin, lowest_model, lowest_base, widest_arm);
}

/// Deepens stretches of valley behind a sill, so that lakes flood them and their side valleys. The
/// stretches are the planned basins and, with `Lakes::free`, the gentlest of the drainage network.
/// `basins`, from 0 to 1, scales the number of the latter.
ErodedHeights carve_lake_basins(const LakeRules& rules, double basins, float relief,
                                float sea_level, const Domain& domain, const Waterways& planned,
                                const Network& network, ErodedHeights land);

/// Reopens the valley of every planned river, which later stages may have filled or undercut.
ErodedHeights restore_waterways(float sea_level, const Domain& domain, const Waterways& planned,
                                ErodedHeights land);

}  // namespace comarca
