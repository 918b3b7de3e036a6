#include "viewer/ui/panels/viewport.h"

#include <fmt/format.h>
#include "viewer/ui/widgets/imgui_compat.h"

namespace comarca {

void Viewport::follow(const SharedRecipe& recipe) {
  if (std::exchange(followed_, recipe.key) != recipe.key) live.request(recipe);
}

bool Viewport::update(Notices& notices) {
  for (std::string& error : live.worker().errors()) notices.fail(std::move(error));
  std::optional<LiveScene::Update> update = live.poll();
  if (!update) return false;
  last_update = std::move(*update);
  try {
    scene.show(last_update.data);
  } catch (const gl::ResourceError& error) {
    const int samples = last_update.data->world.patch.ground->lattice.cols / 2 + 1;
    const bool may_retry = samples >= preview_samples && samples < live.scope().most_samples;
    if (may_retry) live.set_scope({samples, live.scope().surrounded});
    notices.fail(fmt::format("The world cannot be shown{}: {}.", may_retry ? " in full detail" : "",
                             error.what()));
    return false;
  }
  canvas_.invalidate();
  stale_ = true;
  return true;
}

void Viewport::show(Renderer& renderer, AdaptiveQuality& quality, const Camera& camera,
                    const ViewSettings& view, glm::vec2 corner, glm::vec2 size, glm::vec2 part,
                    Notices& notices) {
  finished_ = true;
  if (scene.empty()) return;
  if (world()->is_streamed) live.move_to(on_map(camera.target));
  live.look_at(*world(), focus_of(*world(), camera));
  live.set_scope({live.scope().most_samples, view.surroundings == Switch::on});
  const glm::vec2 pixels = size * vec(ImGui::GetIO().DisplayFramebufferScale);
  const Shot wanted{camera, quality.now(view), pixels};
  settling_ = scene.settle(quality.frame_seconds());
  if (settling_) canvas_.invalidate();
  const bool is_fleeting =
      std::exchange(stale_, false) || settling_ || key_of(wanted.view) != key_of(wanted_.view);
  const bool changed = is_fleeting || wanted != wanted_;
  wanted_ = wanted;
  if (changed) quality.note_motion();
  const Shot shot = quality.shot(camera, wanted.view, pixels);
  try {
    if (changed || (quality.may_refine() && !live.worker().busy() && !canvas_.is_finished(shot)))
      canvas_.draw(renderer, scene, shot, is_fleeting);
    finished_ = !quality.is_moving() && canvas_.is_finished(shot);
  } catch (const gl::ResourceError& error) {
    stale_ = quality.lower_limits(shot);
    finished_ = !stale_;
    notices.fail(fmt::format(
        "{}: {}.", stale_ ? "The quality is lowered" : "The world cannot be drawn", error.what()));
  }
  if (canvas_.texture() == nullptr) return;
  ImGui::GetWindowDrawList()->AddImage(
      texture_id(*canvas_.texture()), im(corner + size * glm::vec2(part.x, 0)),
      im(corner + size * glm::vec2(part.y, 1)), {part.x, 1}, {part.y, 0});
}

}  // namespace comarca
