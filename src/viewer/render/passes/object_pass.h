// The render pass for scattered objects, the user's buildings and the models of markers.
#pragma once

#include "viewer/render/frame.h"

namespace comarca {

/// Draws the instances that are in the frustum and look large enough, each with the level of detail
/// that its size on the screen needs.
class ObjectPass {
 public:
  void draw(const Pass& pass);
  /// Draws those that are at least `least_size` metres across into a shadow map.
  void cast_shadows(const Pass& pass, float least_size);

 private:
  using Selection = std::array<std::vector<ObjectInstance>, model_lods>;

  void draw_batch(const Pass& pass, const ObjectBatch& batch, const Selection& selection);

  gl::Buffer instances_;
};

}  // namespace comarca
