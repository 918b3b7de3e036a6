// Off-screen rendering: the viewer's progressively refined picture, and stills of any size.
#pragma once

#include "viewer/render/renderer.h"

namespace comarca {

/// An off-screen picture of a scene. Drawing the same shot again jitters it by part of a pixel and
/// averages the frames (accumulation antialiasing), which smooths edges and softens shadows.
class Canvas {
 public:
  /// Draws one frame. It is averaged into the picture if `shot` is unchanged, and replaces the
  /// picture otherwise. See `Subframe` for `is_fleeting`. Throws `gl::ResourceError` if the driver
  /// cannot allocate what the shot needs.
  FrameStats draw(Renderer& renderer, Scene& scene, const Shot& shot, bool is_fleeting = false);

  /// Whether the picture shows `shot` and has accumulated all the frames that its quality asks for.
  bool is_finished(const Shot& shot) const;

  /// Makes the next `draw` start the picture again. Call this when the scene has changed.
  void invalidate() { frames_ = 0; }

  /// The picture on the GPU, with its bottom row first. Null until something has been drawn.
  const gl::Texture* texture() const { return targets_ ? &targets_->picture : nullptr; }
  /// Copies the picture from the GPU, with its top row first. Something must have been drawn.
  Picture read() const;

 private:
  Shot shot_{};
  int frames_ = 0;
  std::unique_ptr<Targets> targets_;
};

/// The largest width or height of a rendered picture, in pixels.
constexpr int largest_picture = 16384;

/// Renders a fully accumulated picture of any size up to `largest_picture`. Automatic quality is
/// taken as high.
Picture render_picture(Renderer& renderer, Scene& scene, Shot shot);

}  // namespace comarca
