// The sun's position, and the shadows that the terrain casts.
#pragma once

#include "core/geometry/field.h"
#include "viewer/render/view.h"

namespace comarca {

/// The unit vector toward the sun. In twilight it points below the horizon.
glm::vec3 sun_direction(const ViewSettings& view);

/// For each sample of `height`, the height in metres below which a point lies in the terrain's
/// shadow. Unlike a mask, this also shades trees and towers correctly. It is computed in one sweep
/// away from the sun. `spacing` is the metres between samples, and `sun` points toward the sun.
Grid<float> shadow_heights(const Grid<float>& height, double spacing, glm::vec3 sun);

}  // namespace comarca
