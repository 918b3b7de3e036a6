// Forms finer than the simulation's grid. They are functions of position, so a large export or a
// close view has detail where it would otherwise have blur.
#pragma once

#include "core/hash.h"
#include "core/math.h"

namespace comarca {

struct Gullies {
  float height;  ///< metres to add
  float crest;   ///< -1 in a gully to 1 on a rib
};

/// Gullies that run down the slope `gradient`, the widest `wavelength` apart. Those that samples
/// `spacing` apart could not show are left out.
Gullies gullies_at(glm::dvec2 place, glm::vec2 gradient, float depth, double wavelength,
                   double spacing, Hash seed);

/// What level beds of hard and soft rock add to `height`. The sum never falls as `height` rises,
/// so water still runs the same way.
float strata_at(float height, float relief, float hardness, Hash seed);

}  // namespace comarca
