// Hydrological conditioning of imported elevation models.
#pragma once

#include "terrain/base/import_params.h"
#include "terrain/erosion/erosion.h"

namespace comarca {

/// Makes an imported elevation model drain down its own valleys. On the solver's coarse grid, a
/// narrow valley is dammed at every bend. This breaches those false dams, so that only known lakes
/// and large basins stay closed. Only the solver's heights change: patches still sample the import.
ErodedHeights breach_dams(const Keyed<KnownWater>& water, const Box& map, float relief,
                          float sea_level, ErodedHeights land);

}  // namespace comarca
