// The render targets of one picture.
#pragma once

#include "viewer/render/gl/objects.h"

namespace comarca {

/// The framebuffers that a frame is drawn through: scene, ambient occlusion and final picture.
struct Targets {
  /// If `is_resolved`, the scene is drawn to renderbuffers with `samples` multisamples and then
  /// copied to the textures, so that the water and occlusion passes can read those. Throws
  /// `gl::ResourceError` if the driver cannot allocate the targets.
  Targets(glm::ivec2 pixels, int samples, bool is_resolved);

  /// The framebuffer that the scene's geometry is drawn to.
  const gl::Framebuffer& scene() const { return resolved ? buffers : textures; }
  /// Blits the renderbuffers to the textures. `parts` is a mask of GL_COLOR_BUFFER_BIT and
  /// GL_DEPTH_BUFFER_BIT.
  void resolve(GLbitfield parts) const;

  glm::ivec2 size;
  int multisamples;
  bool resolved;

  gl::Framebuffer buffers;
  gl::Renderbuffer light_buffer;
  gl::Renderbuffer depth_buffer;

  gl::Framebuffer textures;
  gl::Texture light;  ///< linear HDR colour; alpha is its ambient share, which occlusion darkens
  gl::Texture depth;

  gl::Framebuffer occlusion_target;
  gl::Texture occlusion;

  gl::Framebuffer picture_target;
  gl::Texture picture;  ///< tone-mapped for display, with its bottom row first
};

}  // namespace comarca
