#include "viewer/ui/panels/pacer.h"

namespace comarca {
namespace {

constexpr double settling_seconds = 0.3;

}  // namespace

void AdaptiveQuality::begin_frame(double now, double last_frame_seconds, bool had_input,
                                  bool keep_moving) {
  constexpr double longest_frame = 0.25;  // seconds; the window may have slept between frames
  constexpr double lingering_seconds = 6;
  frame_seconds_ = std::min(now - std::exchange(now_, now), longest_frame);
  if (had_input) last_input_ = now;
  clock_runs_ = keep_moving || (!software_ && now - last_input_ < lingering_seconds);
  if (clock_runs_) clock_ += frame_seconds_;
  if (!std::exchange(drew_moving_, false)) return;
  last_motion_ = now;
  const double budget = software_ ? 0.085 : 0.03;  // seconds for a frame
  if (last_frame_seconds < 0.6 * budget) scale_ = std::min(scale_ + 0.05, 1.0);
  slow_frames_ = last_frame_seconds > budget ? slow_frames_ + 1 : 0;
  if (slow_frames_ < 3) return;  // a single slow frame may be a shader compilation
  slow_frames_ = 0;
  // A GPU gives up some resolution first, and then quality; software only resolution.
  if (!software_ && scale_ < 0.75 && automatic_ > Quality::low) {
    automatic_ = Quality(int(automatic_) - 1);
  } else {
    scale_ = std::max(scale_ - 0.1, 0.35);
  }
}

bool AdaptiveQuality::is_moving() const { return now_ - last_motion_ < settling_seconds; }

bool AdaptiveQuality::may_refine() const {
  return !is_moving() && (!software_ || now_ - last_input_ > settling_seconds);
}

ViewSettings AdaptiveQuality::now(ViewSettings view) const {
  view.time += clock_;
  return view;
}

Shot AdaptiveQuality::shot(const Camera& camera, ViewSettings view, glm::vec2 pixels) const {
  if (view.quality == Quality::automatic) {
    const Quality on_a_cpu = is_moving() && !clock_runs_ ? Quality::low : Quality::medium;
    view.quality = software_ ? on_a_cpu : automatic_;
  }
  view.quality = std::min(view.quality, best_);
  const double scale =
      std::min(is_moving() ? scale_ : 1, most_pixels_ / double(std::max(pixels.x, pixels.y)));
  return {camera, view, glm::max(glm::dvec2(pixels) * scale, 1.0)};
}

bool AdaptiveQuality::lower_limits(const Shot& shot) {
  constexpr int fewest_pixels = 256;
  if (shot.view.quality > Quality::low) {
    best_ = Quality(int(shot.view.quality) - 1);
    return true;
  }
  most_pixels_ = std::max(std::max(shot.size.x, shot.size.y) / 2, fewest_pixels);
  return std::max(shot.size.x, shot.size.y) > fewest_pixels;
}

}  // namespace comarca
