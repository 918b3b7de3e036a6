// Collision of the first-person camera with the ground, buildings and water.
#pragma once

#include "viewer/render/scene/building_data.h"
#include "world/generator.h"

namespace comarca {

/// The deepest water that can be waded through, in metres.
constexpr double deepest_wading = 1;

/// Moves the feet by `stride` metres on the map, and returns where they end up. They climb steps,
/// cross bridges, slide along walls and stop at deep water. Feet that start inside a wall or in
/// deep water can always leave.
glm::dvec3 walk(const World& world, const BuildingBatches& buildings, glm::dvec3 feet,
                glm::dvec2 stride);

}  // namespace comarca
