#pragma once

#include "core/pipeline/key.h"
#include "populate/settlement/settlement.h"

namespace comarca {

/// What shows of a solved region from several kilometres away, in a tenth of the memory.
struct Summary {
  DrainedTerrain terrain;
  Keyed<Settlement> settlement;
};

/// `side` is the region's width in metres.
Summary summarise(const DrainedTerrain& terrain, const Settlement& settlement, double side);

/// Like `join_terrains`, for the `known` cores. The `unknown` ones are cut from the one `guess`.
DrainedTerrain join_summaries(const Waterways& trunks, const WaterParams& water,
                              const std::vector<Box>& known,
                              const std::vector<Keyed<Summary>>& summaries,
                              const std::vector<Box>& unknown,
                              const std::vector<Keyed<DrainedTerrain>>& guess,
                              const Lattice& lattice, double blend);

Settlement join_summarised_settlements(const std::vector<Keyed<Summary>>& summaries,
                                       const DrainedTerrain& terrain, const RoadParams& roads);

}  // namespace comarca
