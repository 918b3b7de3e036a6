// Villages give way to what changes the land after they are built.
#pragma once

#include <functional>

#include "populate/settlement/settlement.h"

namespace comarca {

/// Removes the buildings, fields and boundaries that have a place in the water.
void remove_flooded(Settlement& settlement, const std::function<bool(glm::dvec2)>& is_flooded);

/// The settlement on ground that has risen by `rise` metres. Lanes and buildings ride on it, and
/// what would drown or stand on a cliff is left out.
Settlement on_raised_ground(Settlement settlement, const DrainedTerrain& terrain,
                            const std::function<float(glm::dvec2)>& rise);

}  // namespace comarca
