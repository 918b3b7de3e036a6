#pragma once

#include "ui/panels/navigator.h"

namespace comarca {

/// Adds the camera to the recipe's bookmarks under a name that is free, and returns that.
std::string add_bookmark(Recipe& recipe, const Camera& camera);

/// A button that unfolds the built-in views and the recipe's bookmarks. `aspect` is the picture's.
void draw_view_list(Recipe& recipe, const World& world, Navigator& navigator, double aspect);

}  // namespace comarca
