// The tool that places castles and villages.
#pragma once

#include "viewer/editor/features.h"
#include "viewer/ui/design/overlay.h"

namespace comarca {

/// Places, moves and removes castles or villages by clicks on the terrain. Each is a revision.
class PlacingTool {
 public:
  /// `castle` or `village`; empty while the tool is off.
  std::optional<StrokeKind> kind;

  /// Handles the mouse. Call it straight after the ImGui button that covers the viewport. `pointed`
  /// is the place under the cursor.
  void use(Recipe& recipe, const Region& region, std::optional<glm::dvec2> pointed);
  /// Draws a ring around each site.
  void draw(const Region& region, const Overlay& overlay) const;
  /// Whether a site is being dragged, in which case the camera must ignore the drag.
  bool is_holding() const { return dragged_.has_value(); }

 private:
  std::optional<FeatureDrag> dragged_;
};

}  // namespace comarca
