// Gives the ground of a biome that a revision imposes a layer that suits it.
#pragma once

#include "populate/layers/layers.h"

namespace comarca {

/// Covers the soft ground of a desert with the first layer of sand, of ice with snow, and of tundra
/// and savanna with heath. A biome that some layer's own rule names is left to the rules.
void paint_imposed_biomes(const Climate& climate, const std::vector<Layer>& layers,
                          const Lattice& lattice, Grid<Weights>& weights);

}  // namespace comarca
