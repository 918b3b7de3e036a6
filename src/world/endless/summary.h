// Low-detail copies of an endless world's regions, for distant views.
#pragma once

#include "core/pipeline/key.h"
#include "populate/settlement/settlement.h"

namespace comarca {

/// A low-detail copy of a solved region, in about a tenth of the memory. It keeps what is visible
/// from several kilometres away.
struct Summary {
  DrainedTerrain terrain;
  Keyed<Settlement> settlement;
};

/// Makes the low-detail copy of a region that is `side` metres wide.
Summary summarise(const DrainedTerrain& terrain, const Settlement& settlement, double side);

/// Like `join_terrains`, but from summaries. `known` holds the core of each summary. The `unknown`
/// cores, of unsolved regions, are cut from the single approximate terrain in `guess`.
DrainedTerrain join_summaries(const Waterways& trunks, const WaterParams& water,
                              const std::vector<Box>& known,
                              const std::vector<Keyed<Summary>>& summaries,
                              const std::vector<Box>& unknown,
                              const std::vector<Keyed<DrainedTerrain>>& guess,
                              const Lattice& lattice, double blend);

/// Like `join_settlements`, but from summaries.
Settlement join_summarised_settlements(const std::vector<Keyed<Summary>>& summaries,
                                       const DrainedTerrain& terrain, const RoadParams& roads);

}  // namespace comarca
