// Collision of the first-person camera with the ground, water, buildings, rock and objects.
#pragma once

#include "viewer/render/scene/scene_data.h"

namespace comarca {

/// The deepest water that can be waded through, in metres.
constexpr double deepest_wading = 1;

/// Moves the feet by `stride` metres on the map, and returns where they end up. They climb steps,
/// cross bridges, slide along walls and stop at deep water. Feet that start inside a wall or in
/// deep water can always leave.
glm::dvec3 walk(const SceneData& scene, glm::dvec3 feet, glm::dvec2 stride);

}  // namespace comarca
