#pragma once

#include "world/recipe.h"

namespace comarca {

/// Presets draw the zones of great mountains on small hills, and count things for their own map.
/// This gives the layers, trees and climate true altitudes, and the counts the true area. `before`
/// is the map that they were meant for.
void use_true_scale(Recipe& recipe, const MapParams& before, std::optional<double> latitude);

}  // namespace comarca
