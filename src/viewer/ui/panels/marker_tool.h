// The tool that places markers.
#pragma once

#include "viewer/ui/design/overlay.h"

namespace comarca {

/// Places, moves and removes markers by clicks on the terrain.
class MarkerTool {
 public:
  bool is_on = false;

  /// Handles the mouse. Call it straight after the ImGui button that covers the viewport. `pointed`
  /// is the place under the cursor, and `distance` the metres from the eye to the camera's target.
  void use(Recipe& recipe, std::optional<glm::dvec2> pointed, double distance);
  /// Draws a ring around each marker.
  void draw(const Region& region, const Overlay& overlay) const;
  /// Whether a marker is being dragged, in which case the camera must ignore the drag.
  bool is_holding() const { return held_.has_value(); }

 private:
  std::optional<std::size_t> held_;  ///< in the recipe's markers
  double radius_ = 0;                ///< metres within which a click takes a marker
};

}  // namespace comarca
