// The tool that places castles and villages.
#pragma once

#include <optional>

#include "populate/settlement/roads/routes.h"
#include "viewer/editor/placing.h"
#include "viewer/ui/design/overlay.h"
#include "world/region.h"

namespace comarca {

/// Places, moves and removes castles or villages by clicks on the terrain.
class PlacingTool {
 public:
  /// What the tool edits; empty while it is off.
  std::optional<PlaceKind> kind;

  /// Handles the mouse. Call it straight after the ImGui button that covers the viewport. `pointed`
  /// is the place under the cursor. In an endless world, only hand-placed sites can be moved.
  void use(Recipe& recipe, const Region& region, std::optional<glm::dvec2> pointed);

  /// Draws a ring around each site that can be moved.
  void draw(Recipe& recipe, const Region& region, const Overlay& overlay) const;

  /// Whether a site is being dragged, in which case the camera must ignore the drag.
  bool is_holding() const { return held_.has_value(); }

 private:
  /// Shows a tooltip if a site cannot be built at `place`.
  void warn_of(glm::dvec2 place, const SitePlacement& placing, const Region& region);

  std::optional<std::size_t> held_;  ///< the dragged site's index in `SitePlacement::placed`
  RouteMap ground_{};
  Hash ground_key_ = 0;
};

}  // namespace comarca
