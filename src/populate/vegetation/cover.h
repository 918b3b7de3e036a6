// Ground cover: grass tufts, flowers and small rocks, as densities that follow the layer weights.
#pragma once

#include "populate/layers/layers.h"

namespace comarca {

/// The recipe's ground cover settings, all from 0 to 1. `describe` gives their meanings.
struct CoverParams {
  double grass = 0.8;
  double flowers = 0.4;
  double rocks = 0.4;
  double biomes = 0;
};

Params describe(CoverParams& params);

constexpr std::array<const char*, 3> cover_names{"grass", "flowers", "rocks"};
using CoverDensity = std::array<std::uint8_t, cover_names.size()>;

/// The density of each kind of cover, 0 to 255, in the order of `cover_names`. It is 0 in water, on
/// roads, in yards and on tilled fields. Grass and flowers are thinner under the `canopy`.
Grid<CoverDensity> cover_density(const CoverParams& params, const std::vector<Layer>& layers,
                                 const SampledGround& ground, const Grid<Weights>& weights,
                                 const Field& canopy, double road_width, Seed seed);

}  // namespace comarca
