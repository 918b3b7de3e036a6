#pragma once

#include "core/field.h"
#include "render/view.h"

namespace comarca {

/// The unit vector toward the sun, which is under the horizon in twilight.
glm::vec3 sun_direction(const ViewSettings& view);

/// The height under which each place lies in the land's shadow, found in one sweep away from the
/// sun. It shades trees and towers as well as the ground.
Grid<float> shadow_heights(const Grid<float>& height, double spacing, glm::vec3 sun);

}  // namespace comarca
