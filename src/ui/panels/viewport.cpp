#include "ui/panels/viewport.h"

#include "ui/widgets/imgui_compat.h"

namespace comarca {
namespace {

constexpr double settling_seconds = 0.3;

}  // namespace

void Pacer::begin_frame(double now, double last_frame_seconds, bool had_input) {
  now_ = now;
  if (had_input) last_input_ = now;
  if (!std::exchange(drew_moving_, false)) return;
  last_motion_ = now;
  const double budget = software_ ? 0.085 : 0.03;
  if (last_frame_seconds < 0.6 * budget) scale_ = std::min(scale_ + 0.05, 1.0);
  slow_frames_ = last_frame_seconds > budget ? slow_frames_ + 1 : 0;
  if (slow_frames_ < 3) return;  // one slow frame may only have compiled a shader
  slow_frames_ = 0;
  if (!software_ && scale_ < 0.75 && automatic_ > Quality::low) {
    automatic_ = Quality(int(automatic_) - 1);
  } else {
    scale_ = std::max(scale_ - 0.1, 0.35);
  }
}

bool Pacer::is_moving() const { return now_ - last_motion_ < settling_seconds; }

bool Pacer::may_refine() const {
  return !is_moving() && (!software_ || now_ - last_input_ > settling_seconds);
}

Shot Pacer::shot(const Camera& camera, ViewSettings view, glm::vec2 pixels) const {
  if (view.quality == Quality::automatic) {
    const Quality on_a_cpu = is_moving() ? Quality::low : Quality::medium;
    view.quality = software_ ? on_a_cpu : automatic_;
  }
  return {camera, view, glm::max(pixels * float(is_moving() ? scale_ : 1), 1.0F)};
}

void Viewport::follow(const SharedRecipe& recipe) {
  if (std::exchange(followed_, recipe.key) != recipe.key) live.request(recipe);
}

bool Viewport::update() {
  std::optional<LiveScene::Update> update = live.poll();
  if (!update) return false;
  last_update = std::move(*update);
  scene.show(last_update.data);
  canvas_.invalidate();
  stale_ = true;
  return true;
}

void Viewport::show(Renderer& renderer, Pacer& pacer, const Camera& camera,
                    const ViewSettings& view, glm::vec2 corner, glm::vec2 size, glm::vec2 part) {
  finished_ = true;
  if (scene.empty()) return;
  if (world()->region.recipe.map.endless) live.move_to(on_map(camera.target));
  const glm::vec2 pixels = size * vec(ImGui::GetIO().DisplayFramebufferScale);
  const Shot wanted{camera, view, pixels};
  const bool changed = std::exchange(stale_, false) || wanted != wanted_;
  wanted_ = wanted;
  if (changed) pacer.note_motion();
  const Shot shot = pacer.shot(camera, view, pixels);
  if (changed || (pacer.may_refine() && !live.worker().busy() && !canvas_.is_finished(shot))) {
    canvas_.draw(renderer, scene, shot);
  }
  finished_ = !pacer.is_moving() && canvas_.is_finished(shot);
  ImGui::GetWindowDrawList()->AddImage(
      texture_id(canvas_.texture()), im(corner + size * glm::vec2(part.x, 0)),
      im(corner + size * glm::vec2(part.y, 1)), {part.x, 1}, {part.y, 0});
}

}  // namespace comarca
