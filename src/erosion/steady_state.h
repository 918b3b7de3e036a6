// The erosion method `steady_state`.
#pragma once

#include "erosion/erosion.h"
#include "erosion/network.h"

namespace comarca {

/// Returns the landscape in which uplift balances erosion by the streams of `network`. `steepening`
/// is the result of `ErosionParams::steepening`.
Land balance_erosion(const ErosionParams& params, float steepening, Hash seed, float relief,
                     const Domain& domain, const BaseLand& base, const Waterways& planned,
                     const Network& network, Job& job);

}  // namespace comarca
