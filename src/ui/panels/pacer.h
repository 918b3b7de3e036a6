#pragma once

#include "render/canvas.h"

namespace comarca {

/// Chooses quality and resolution, so that motion stays smooth and a still picture is at its best,
/// and keeps the clock of wind, water and clouds.
class Pacer {
 public:
  /// Call once a frame, with the seconds that the frame before took. If `keep_moving` is not set,
  /// the clock runs only on a GPU, and only for a few seconds after the last input.
  void begin_frame(double now, double last_frame_seconds, bool had_input, bool keep_moving);

  /// The picture is changing; it will not be refined for a moment.
  void note_motion() {
    last_motion_ = now_;
    drew_moving_ = true;
  }
  bool is_moving() const;
  bool clock_runs() const { return clock_runs_; }
  double frame_seconds() const { return frame_seconds_; }
  /// A refining frame may take long, so none starts while the user is busy with the panels.
  bool may_refine() const;

  /// The view at the clock's moment.
  ViewSettings now(ViewSettings view) const;
  Shot shot(const Camera& camera, ViewSettings view, glm::vec2 pixels) const;

  /// Asks less of a driver that was exhausted by `shot`. Returns whether there was less to ask.
  bool retreat(const Shot& shot);

 private:
  bool software_ = gl::limits().software;
  Quality automatic_ = Quality::high;
  Quality best_ = Quality::ultra;
  int most_pixels_ = gl::limits().target_size;  ///< a side
  double scale_ = software_ ? 0.5 : 1;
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
