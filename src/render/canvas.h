#pragma once

#include "render/renderer.h"

namespace comarca {

/// A picture of a scene, off screen. Drawing the same shot again shifts it by part of a pixel and
/// averages, which smooths edges and softens shadows.
class Canvas {
 public:
  /// Starts the picture anew, or refines it if the shot is the one that it shows. See `Take` for
  /// `is_fleeting`. Throws `gl::Exhausted` if the driver cannot hold what the shot needs.
  FrameStats draw(Renderer& renderer, Scene& scene, const Shot& shot, bool is_fleeting = false);

  /// Whether the picture is of `shot` and has had all its refinements.
  bool is_finished(const Shot& shot) const;

  /// Call when the scene has changed.
  void invalidate() { frames_ = 0; }

  /// Null until something has been drawn. Its first row is the bottom one.
  const gl::Texture* texture() const { return targets_ ? &targets_->picture : nullptr; }
  Picture read() const;

 private:
  Shot shot_{};
  int frames_ = 0;
  std::unique_ptr<Targets> targets_;
};

/// Pixels a side.
constexpr int largest_picture = 16384;

/// A finished picture of any size up to that. Automatic quality means high.
Picture render_picture(Renderer& renderer, Scene& scene, Shot shot);

}  // namespace comarca
