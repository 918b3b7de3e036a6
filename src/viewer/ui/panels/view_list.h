// The Views dropdown, and camera bookmarks.
#pragma once

#include "viewer/ui/panels/navigator.h"

namespace comarca {

/// Bookmarks the camera in the recipe under an unused name, and returns the name.
std::string add_bookmark(Recipe& recipe, const Camera& camera);

/// Draws a dropdown of the built-in viewpoints and the recipe's bookmarks. `aspect` is the
/// viewport's aspect ratio.
void draw_view_list(Recipe& recipe, const World& world, Navigator& navigator, double aspect);

}  // namespace comarca
