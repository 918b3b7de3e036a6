#pragma once

#include "render/renderer.h"

namespace comarca {

/// A picture of a scene, off screen. Drawing the same shot again shifts it by part of a pixel and
/// averages, which smooths edges and softens shadows.
class Canvas {
 public:
  /// Starts the picture anew, or refines it if the shot is the one that it shows.
  FrameStats draw(Renderer& renderer, Scene& scene, const Shot& shot);

  /// Whether the picture is of `shot` and has had all its refinements.
  bool is_finished(const Shot& shot) const;

  /// Call when the scene has changed.
  void invalidate() { frames_ = 0; }

  /// Its first row is the bottom one.
  const gl::Texture& texture() const { return average_.colour; }
  Picture read() const;

 private:
  struct Target {
    gl::Framebuffer framebuffer;
    gl::Texture colour;
  };

  void allocate(glm::ivec2 size, int multisamples);

  Shot shot_{};
  int frames_ = 0;
  int multisamples_ = 0;
  gl::Framebuffer multisampled_;
  gl::Renderbuffer samples_;
  gl::Renderbuffer depth_;
  Target frame_;
  Target average_;
};

/// A finished picture. Automatic quality means high.
Picture render_picture(Renderer& renderer, Scene& scene, Shot shot);

}  // namespace comarca
