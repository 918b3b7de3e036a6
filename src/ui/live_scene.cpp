#include "ui/live_scene.h"

namespace comarca {

void LiveScene::request(const Recipe& recipe) {
  if (previewed_.exchange(false)) worker_.cancel();
  worker_.submit([this, recipe](Job& job) { generate(recipe, job); });
}

std::optional<LiveScene::Update> LiveScene::poll() {
  std::vector<Update> updates = updates_.collect();
  if (updates.empty()) return {};
  return std::move(updates.back());
}

void LiveScene::generate(const Recipe& recipe, Job& job) {
  const auto start = std::chrono::steady_clock::now();
  const auto publish = [&](World world) {
    last_ = std::make_shared<SceneData>(
        job.timed("packing", [&] { return pack_scene(std::move(world), last_.get()); }));
    updates_.post({last_, job.timings(), milliseconds_since(start)});
    wake_();
  };
  previewed_ = false;
  const bool slow =
      std::max(recipe.map.resolution, recipe.map.grid) > preview_samples || recipe.erosion.enabled;
  if (slow && !generator_.has_terrain_of(recipe)) {
    publish(previews_.generate(recipe, Effort::preview, preview_samples, job));
    previewed_ = true;
    if (worker_.has_waiting()) return;
  }
  publish(generator_.generate(recipe, Effort::full, most_shown_samples, job));
  previewed_ = false;
}

}  // namespace comarca
