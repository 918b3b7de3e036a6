// Graphical editors for the height curve and the layers' height bands.
#pragma once

#include "recipe/recipe.h"

namespace comarca {

/// A curve editor: drag a point to move it, click elsewhere to add one, right-click to remove one.
void edit_curve(std::vector<glm::dvec2>& points);

/// A histogram of heights from 0 to `relief` metres. Each value is the square root of the bin's
/// count over the largest count.
std::vector<float> height_histogram(const Grid<float>& height, double relief);

/// Draws the histogram and, under it, each layer's height range as a bar with draggable ends.
/// Layers that cover all heights are left out.
void edit_layer_heights(Recipe& recipe, const std::vector<float>& histogram);

}  // namespace comarca
