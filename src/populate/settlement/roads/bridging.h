// A region of an endless world builds its ways before it knows the streams of its neighbours.
#pragma once

#include "core/geometry/shape_index.h"
#include "populate/settlement/settlement.h"

namespace comarca {

/// Gives each road and lane that runs through one of `rivers` a bridge or a ford, or moves it onto
/// the bank if it does not cross. All else stays exactly as it is. `max_grade` is rise over run.
void bridge_open_crossings(Settlement& settlement, const DrainedTerrain& terrain,
                           const ShapeIndex& rivers, double max_grade);

}  // namespace comarca
