#pragma once

#include "render/passes/plant_pass.h"

namespace comarca {

/// The shadow maps of trees and buildings. Both are fixed to the world, so orbiting redraws
/// neither.
class ShadowPass {
 public:
  void allocate(Scene::Shadows& shadows, int size) const;
  /// Draws the maps that are out of date, and describes them in `frame`.
  void cast(const Pass& camera_pass, const Camera& camera, PlantPass& plants,
            Scene::Shadows& shadows, FrameUniforms& frame) const;

 private:
  gl::Framebuffer target_;
};

}  // namespace comarca
