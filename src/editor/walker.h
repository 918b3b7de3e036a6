// Walking among buildings and water.
#pragma once

#include "render/scene/building_data.h"
#include "world/generator.h"

namespace comarca {

/// Metres of water that a walker wades through.
constexpr double deepest_wading = 1;

/// Where feet that are asked to move by `stride` end up. They climb steps, cross bridges, slide
/// along walls, and stop at deep water. Feet that start inside a wall or afloat may always leave.
glm::dvec3 walk(const World& world, const BuildingBatches& buildings, glm::dvec3 feet,
                glm::dvec2 stride);

}  // namespace comarca
