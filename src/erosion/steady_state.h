#pragma once

#include "erosion/erosion.h"
#include "erosion/network.h"

namespace comarca {

/// The land in which uplift and the streams of `network` are in balance. `steepening` is
/// `ErosionParams::steepening`.
Land balance_erosion(const ErosionParams& params, float steepening, Hash seed, float relief,
                     const Domain& domain, const BaseLand& base, const Waterways& planned,
                     const Network& network, Job& job);

}  // namespace comarca
