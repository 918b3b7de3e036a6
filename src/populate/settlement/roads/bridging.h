// Adds the bridges that are missing where the regions of an endless world join. A region builds its
// roads before it knows its neighbours' streams.
#pragma once

#include "core/geometry/shape_index.h"
#include "populate/settlement/settlement.h"

namespace comarca {

/// Gives each road and lane that runs through one of `rivers` a bridge or a ford, or moves it onto
/// the bank if it does not cross. Everything else is unchanged. `max_grade` is rise over run.
void bridge_open_crossings(Settlement& settlement, const DrainedTerrain& terrain,
                           const ShapeIndex& rivers, double max_grade);

}  // namespace comarca
