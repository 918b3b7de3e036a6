#pragma once

#include "render/gl/objects.h"

namespace comarca {

/// The framebuffers that one picture goes through.
struct Targets {
  /// Throws `gl::Exhausted` if the driver cannot make them. If the scene is `resolved`, it is drawn
  /// to buffers of its own and copied to the textures, so that later passes can read those.
  Targets(glm::ivec2 pixels, int samples, bool is_resolved);

  /// Where the scene is drawn.
  const gl::Framebuffer& scene() const { return resolved ? buffers : textures; }
  /// Copies the scene's colour, or that and its depth, to the textures.
  void resolve(GLbitfield parts) const;

  glm::ivec2 size;
  int multisamples;
  bool resolved;

  gl::Framebuffer buffers;
  gl::Renderbuffer light_buffer;
  gl::Renderbuffer depth_buffer;

  gl::Framebuffer textures;
  gl::Texture light;  ///< linear; alpha is the share of it that occlusion can take away
  gl::Texture depth;

  gl::Framebuffer occlusion_target;
  gl::Texture occlusion;

  gl::Framebuffer picture_target;
  gl::Texture picture;  ///< for the screen; its first row is the bottom one
};

}  // namespace comarca
