// Placing, moving and removing castles by pointing at the land.
#pragma once

#include <optional>

#include "world/region.h"

namespace comarca {

class CastleTool {
 public:
  bool active = false;

  /// Call straight after the ImGui button that covers the picture. `pointed` is the place under the
  /// cursor. In an endless world, only castles that were placed can be moved.
  void use(CastleParams& params, const Region& region, std::optional<glm::dvec2> pointed);

  /// While a castle is held, a drag is not the camera's.
  bool is_holding() const { return held_.has_value(); }

 private:
  /// Says, beside the cursor, why a castle cannot stand at `place`.
  void warn_of(glm::dvec2 place, const CastleParams& params, const Region& region);

  std::optional<std::size_t> held_;
  RouteMap ground_{};
  Hash ground_key_ = 0;
};

}  // namespace comarca
