// The minimap and the "Go to" list.
#pragma once

#include "viewer/editor/preferences.h"
#include "viewer/ui/panels/navigator.h"
#include "viewer/ui/panels/overview.h"
#include "viewer/ui/widgets/notices.h"

namespace comarca {

/// Draws a small map with a scale bar in the viewport's corner; a click on it moves the camera.
/// Returns whether "Export this area" was pressed, which only endless worlds offer.
bool draw_minimap(const World& world, const Overview& overview, Inset inset, glm::vec2 top_right,
                  Navigator& navigator);

/// A dropdown that moves the camera to a named place or to typed coordinates.
class GoTo {
 public:
  void draw(const World& world, const Overview& overview, Navigator& navigator, Notices& notices);

 private:
  glm::dvec2 typed_{0};
};

}  // namespace comarca
