#pragma once

#include "erosion/erosion.h"
#include "land/import_params.h"

namespace comarca {

/// Makes measured land drain down its own valleys. Seen on the solver's grid, a narrow valley is
/// dammed at every bend. Such dams are cut through, so that only known lakes and great basins stay
/// closed. The land that is sampled does not change.
Land breach_dams(const Keyed<KnownWater>& water, const Box& map, float relief, float sea_level,
                 Land land);

}  // namespace comarca
