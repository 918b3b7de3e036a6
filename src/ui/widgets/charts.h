// Parameters that are better dragged on a chart than on sliders.
#pragma once

#include "world/recipe.h"

namespace comarca {

/// Drag a point to move it, click elsewhere to add one, right-click one to remove it.
void edit_curve(std::vector<glm::dvec2>& points);

/// How much ground lies at each height, from 0 to 1 of the commonest.
std::vector<float> height_histogram(const Grid<float>& height, double relief);

/// Each layer's height range as a bar under the histogram, with ends to drag.
/// The layers that lie at every height are left out.
void edit_layer_heights(Recipe& recipe, const std::vector<float>& histogram);

}  // namespace comarca
