// The erosion method `fluvial`.
#pragma once

#include "terrain/erosion/erosion.h"
#include "terrain/erosion/network.h"

namespace comarca {

/// Grows the stream network of this method on each lattice of `plan_levels`.
Network grow_fluvial_network(Seed seed, float relief, bool has_sea, const Domain& domain,
                             const BaseLand& base, const Waterways& planned, Job& job);

/// Returns the landscape in which uplift balances erosion by the streams of `network`. `steepening`
/// is the result of `ErosionParams::steepening`.
ErodedHeights erode_fluvially(const ErosionParams& params, float steepening, Seed seed,
                              float relief, const Domain& domain, const BaseLand& base,
                              const Waterways& planned, const Network& network, Job& job);

}  // namespace comarca
