// Ways to get about the world.
#pragma once

#include "editor/preferences.h"
#include "ui/panels/navigator.h"
#include "ui/panels/overview.h"
#include "ui/widgets/notices.h"

namespace comarca {

/// A small map with its scale, in the corner of the picture. A click on it goes there. Returns
/// whether the user asked to export the area around the camera, which an endless world offers.
bool draw_minimap(const World& world, const Overview& overview, Inset inset, glm::vec2 top_right,
                  Navigator& navigator);

/// The button that unfolds the named places, and fields for typing another.
class GoTo {
 public:
  void draw(const World& world, const Overview& overview, Navigator& navigator, Notices& notices);

 private:
  glm::dvec2 typed_{0};
};

}  // namespace comarca
