#pragma once

#include "core/field.h"
#include "render/view.h"

namespace comarca {

/// The sun's direction and the colours of daylight, which are linear.
struct Sunlight {
  glm::vec3 direction;  ///< toward the sun
  glm::vec3 colour;
  glm::vec3 zenith;
  glm::vec3 horizon;
};

Sunlight sunlight_of(const ViewSettings& view);

/// The height under which each place lies in the land's shadow, found in one sweep away from the
/// sun. It shades trees and towers as well as the ground.
Grid<float> shadow_heights(const Grid<float>& height, double spacing, glm::vec3 sun);

}  // namespace comarca
