// A live 3D picture of one recipe inside an ImGui window.
#pragma once

#include "editor/live_scene.h"
#include "ui/panels/overview.h"
#include "ui/panels/pacer.h"
#include "ui/widgets/notices.h"

namespace comarca {

class Viewport {
 public:
  Viewport(const std::function<void()>& wake, std::shared_ptr<TileCache> cache)
      : overview(wake), live(wake, std::move(cache)) {
    live.set_scope({showable_samples(), true});
  }

  /// Starts generating `recipe`, unless it is the one last asked for.
  void follow(const SharedRecipe& recipe);
  /// Makes the next `follow` generate again.
  void forget() { followed_ = 0; }

  /// Takes over what the worker has finished. Returns whether there was anything.
  bool update(Notices& notices);

  /// Draws the part of the picture from `from` to `to`, as shares of its width, into the current
  /// window. The scene itself is drawn again only if something changed.
  void show(Renderer& renderer, Pacer& pacer, const Camera& camera, const ViewSettings& view,
            glm::vec2 corner, glm::vec2 size, glm::vec2 part, Notices& notices);

  /// Null until the first world arrives.
  const World* world() const { return scene.empty() ? nullptr : &scene.data().world; }
  /// Whether the last `show` left nothing to refine.
  bool is_finished() const { return finished_; }

  /// Whether new land is still taking its form.
  bool is_settling() const { return settling_; }

  Scene scene;
  LiveScene::Update last_update{};
  Overview overview;
  LiveScene live;

 private:
  Canvas canvas_;
  Shot wanted_{};
  Hash followed_ = 0;
  bool stale_ = false;
  bool finished_ = false;
  bool settling_ = false;
};

}  // namespace comarca
