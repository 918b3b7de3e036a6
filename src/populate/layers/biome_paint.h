// Gives a layer that suits it to the ground of a drawn biome, or of a belt of climate.
#pragma once

#include "populate/layers/layers.h"

namespace comarca {

/// Covers the soft ground of a desert with the first layer of sand, of ice with snow, and of tundra
/// and savanna with heath. A biome that some layer's own rule names is left to the rules.
void paint_biomes(const SampledGround& ground, const std::vector<Layer>& layers,
                  Grid<Weights>& weights);

}  // namespace comarca
