// The render pass for shadow maps.
#pragma once

#include "viewer/render/passes/plant_pass.h"

#include "viewer/render/passes/object_pass.h"

namespace comarca {

/// Draws the wide and the near shadow map of trees and buildings. Both are fixed to the world, so
/// orbiting the camera redraws neither.
class ShadowPass {
 public:
  /// Gives `shadows` two depth maps of `size` x `size` texels, unless it has them already.
  void allocate(Scene::Shadows& shadows, int size) const;
  /// Redraws the maps that are out of date, and sets the shadow members of `frame`.
  void cast(const Pass& camera_pass, const Camera& camera, PlantPass& plants, ObjectPass& objects,
            Scene::Shadows& shadows, FrameUniforms& frame) const;

 private:
  gl::Framebuffer target_;
};

}  // namespace comarca
