// Dynamic resolution and quality for the viewport.
#pragma once

#include "viewer/render/canvas.h"

namespace comarca {

/// Adapts quality and resolution to the frame time, so that motion stays smooth and a still picture
/// gets full quality. Also keeps the animation clock of wind, water and clouds.
class AdaptiveQuality {
 public:
  /// Call once a frame; times are in seconds. Unless `keep_moving` is set, the animation clock runs
  /// only on a GPU, and only for a few seconds after the last input.
  void begin_frame(double now, double last_frame_seconds, bool had_input, bool keep_moving);

  /// Records that the picture is changing, which postpones refinement.
  void note_motion() {
    last_motion_ = now_;
    drew_moving_ = true;
  }
  bool is_moving() const;
  bool clock_runs() const { return clock_runs_; }
  double frame_seconds() const { return frame_seconds_; }
  /// Whether a progressive refinement frame may be drawn. In software one takes long, so it also
  /// waits for input to stop.
  bool may_refine() const;

  /// Returns `view` with the animation clock added to its time.
  ViewSettings now(ViewSettings view) const;
  /// The shot to render now for a viewport of `pixels`, at the adapted quality and resolution.
  Shot shot(const Camera& camera, ViewSettings view, glm::vec2 pixels) const;

  /// Lowers the limit on quality or else on resolution, after `shot` exhausted the driver's
  /// resources. Returns false if nothing was left to lower.
  bool lower_limits(const Shot& shot);

 private:
  bool software_ = gl::limits().software;
  Quality automatic_ = Quality::high;  ///< the level that automatic quality uses on a GPU
  Quality best_ = Quality::ultra;      ///< the highest level that has not exhausted the driver
  int most_pixels_ = gl::limits().target_size;  ///< the limit on the render target's side
  double scale_ = software_ ? 0.5 : 1;          ///< the resolution scale while moving
  double now_ = 0;
  double frame_seconds_ = 0;
  double clock_ = 0;
  double last_motion_ = 0;
  double last_input_ = 0;
  bool clock_runs_ = false;
  bool drew_moving_ = false;
  int slow_frames_ = 0;
};

}  // namespace comarca
