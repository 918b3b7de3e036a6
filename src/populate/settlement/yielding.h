// Adapts a finished settlement to later changes in the terrain or the water.
#pragma once

#include <functional>

#include "populate/settlement/settlement.h"

namespace comarca {

/// Removes the buildings, fixtures, fields and boundaries that touch flooded ground.
void remove_flooded(Settlement& settlement, const std::function<bool(glm::dvec2)>& is_flooded);

/// Returns the settlement after the ground has risen by `rise(place)` metres, which may be
/// negative. Lanes and buildings move with it. Whatever would be flooded or badly tilted is
/// removed.
Settlement on_raised_ground(Settlement settlement, const DrainedTerrain& terrain,
                            const std::function<float(glm::dvec2)>& rise);

}  // namespace comarca
