#pragma once

#include "render/plant_pass.h"
#include "render/terrain_pass.h"

namespace comarca {

/// One picture to be drawn.
struct Shot {
  Camera camera;
  ViewSettings view;  ///< its quality must not be automatic
  glm::ivec2 size;

  bool operator==(const Shot& other) const {
    return camera == other.camera && size == other.size && key_of(view) == key_of(other.view);
  }
};

/// Draws scenes. One renderer can draw any number of them.
class Renderer {
 public:
  /// Draws into `target`, with the picture shifted by `jitter` pixels.
  FrameStats draw(Scene& scene, const Shot& shot, glm::vec2 jitter, const gl::Framebuffer& target);

  /// Draws `picture` over the whole viewport.
  void blit(const gl::Texture& picture);

 private:
  void cast_shadows(Scene& scene, const Shot& shot, const Pass& camera_pass,
                    FrameUniforms& uniforms);
  void upload(const FrameUniforms& uniforms);

  Programs programs_;
  gl::Buffer uniforms_;
  gl::Framebuffer shadow_target_;
  Instancer screen_ = Instancer::of_quads(1);
  TerrainPass terrain_;
  PlantPass plants_;
};

}  // namespace comarca
