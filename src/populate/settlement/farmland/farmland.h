// Each village's land is cut into fields. The good ones get a crop, and the rest stay wild.
#pragma once

#include "core/pipeline/params.h"
#include "populate/settlement/farmland/farmable_land.h"
#include "populate/settlement/settlement.h"
#include "terrain/climate/climate.h"

namespace comarca {

/// The recipe's farmland settings. `describe` gives their units and limits.
struct FarmlandParams {
  double reach = 480;
  double size = 1;
  double arable = 0.6;
  double max_slope = 21;
  double hedges = 0.85;
};

Params describe(FarmlandParams& params);

/// Returns `settlement` with its villages' fields, hedges and walls added, all inside `bounds`.
Settlement lay_out_farmland(const FarmlandParams& params, Hash seed, const Box& bounds,
                            const DrainedTerrain& terrain, const Climate& climate,
                            Settlement settlement, Job& job);

/// A request for the fields of one village, among those that exist.
struct FarmRequest {
  int village;  ///< its index
  Hash seed;    ///< draws other fields; 0 for the village's own
  bool with_gardens;
  ClearanceLimit limit;
};

/// Returns only the fields, hedges and walls that `request` asks for.
Settlement village_farmland(const FarmlandParams& params, Hash seed, const Box& bounds,
                            const DrainedTerrain& terrain, const Climate& climate,
                            const Settlement& settlement, const FarmRequest& request);

}  // namespace comarca
