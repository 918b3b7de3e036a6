// Joins neighbouring regions of an endless world.
#pragma once

#include "populate/settlement/settlement.h"

namespace comarca {

/// A region's weight at each sample: 1 in `core`, and fading over `blend` metres either side of its
/// borders. The weights of all regions add up to 1.
Sampler region_weights(const Box& core, double blend);

/// Makes what a region has built give way to the streams of its neighbours, or bridges them.
void yield_to_rivers(Settlement& settlement, const DrainedTerrain& terrain,
                     const RoadParams& roads);

/// The regions' grids on `lattice`, fading into each other over `blend` metres either side of a
/// border, with the trunks and the streams and lakes that each region owns. Each terrain reaches at
/// least `blend` past its core. A sample does not depend on `lattice`.
DrainedTerrain join_terrains(const Waterways& trunks, const WaterParams& water,
                             const std::vector<Box>& cores,
                             const std::vector<Keyed<DrainedTerrain>>& terrains,
                             const Lattice& lattice, double blend);

/// A region's count of castles is only a greatest number, so its shortfalls are dropped.
/// What it built gives way to the streams of its neighbours, or bridges them.
Settlement join_settlements(const std::vector<Keyed<Settlement>>& parts,
                            const DrainedTerrain& terrain, const RoadParams& roads);

}  // namespace comarca
