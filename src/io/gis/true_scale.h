// Adapting a preset to real-world elevation data.
#pragma once

#include "recipe/recipe.h"

namespace comarca {

constexpr double usual_latitude = 46;  // degrees; presets are tuned for it

/// Presets compress the altitude zones of high mountains onto small hills, and count trees and
/// settlements for their own map. This converts the layers, trees and climate to real altitudes at
/// `latitude` (degrees), and scales the counts and rivers to the real area. `before` is the map
/// that the recipe was tuned for.
void use_true_scale(Recipe& recipe, const MapParams& before, std::optional<double> latitude);

}  // namespace comarca
