#pragma once

#include <optional>

#include "editor/placing.h"
#include "settlement/routes.h"
#include "ui/design/overlay.h"
#include "world/region.h"

namespace comarca {

/// Placing, moving and removing castles or villages by pointing at the land.
class PlacingTool {
 public:
  std::optional<PlaceKind> kind;  ///< what it edits, while it is active

  /// Call straight after the ImGui button that covers the picture. `pointed` is the place under the
  /// cursor. In an endless world, only those that were placed by hand can be moved.
  void use(Recipe& recipe, const Region& region, std::optional<glm::dvec2> pointed);

  /// Rings those that can be moved.
  void draw(Recipe& recipe, const Region& region, const Overlay& overlay) const;

  /// While one is held, a drag is not the camera's.
  bool is_holding() const { return held_.has_value(); }

 private:
  /// Says, beside the cursor, why it cannot stand at `place`.
  void warn_of(glm::dvec2 place, const Placing& placing, const Region& region);

  std::optional<std::size_t> held_;
  RouteMap ground_{};
  Hash ground_key_ = 0;
};

}  // namespace comarca
