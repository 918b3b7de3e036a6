// Placing, moving and removing castles by pointing at the land.
#pragma once

#include <optional>

#include "world/region.h"

namespace comarca {

class CastleTool {
 public:
  bool active = false;

  /// Call straight after the ImGui button that covers the picture. `pointed` is the place under
  /// the cursor, and `shown` the castles in the picture. In an endless world, only those that were
  /// placed can be moved.
  void use(CastleParams& params, bool endless, const std::vector<Castle>& shown,
           std::optional<glm::dvec2> pointed);

  /// While a castle is held, a drag is not the camera's.
  bool is_holding() const { return held_.has_value(); }

 private:
  std::optional<std::size_t> held_;
};

}  // namespace comarca
