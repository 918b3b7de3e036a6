// A live 3D view of one recipe inside an ImGui window.
#pragma once

#include "viewer/editor/live_scene.h"
#include "viewer/ui/panels/overview.h"
#include "viewer/ui/panels/pacer.h"
#include "viewer/ui/widgets/notices.h"

namespace comarca {

class Viewport {
 public:
  Viewport(const std::function<void()>& wake, std::shared_ptr<TileCache> cache)
      : overview(wake), live(wake, std::move(cache)) {
    live.set_scope({showable_samples(), true});
  }

  /// Starts generating `recipe`, unless it was the last one requested.
  void follow(const SharedRecipe& recipe);
  /// Makes the next `follow` regenerate even an unchanged recipe.
  void forget() { followed_ = 0; }

  /// Uploads the newest scene that the worker has finished. Returns whether there was one.
  bool update(Notices& notices);

  /// Draws the view into a rectangle of the current window, cropped horizontally to the fractions
  /// from `part.x` to `part.y`. The scene is rendered again only if it changed or is being refined.
  void show(Renderer& renderer, AdaptiveQuality& quality, const Camera& camera,
            const ViewSettings& view, glm::vec2 corner, glm::vec2 size, glm::vec2 part,
            Notices& notices);

  /// Null until the first world arrives.
  const World* world() const { return scene.empty() ? nullptr : &scene.data().world; }
  /// Whether the last `show` left nothing to refine.
  bool is_finished() const { return finished_; }

  /// Whether newly arrived terrain is still morphing into its shape.
  bool is_settling() const { return settling_; }

  Scene scene;
  LiveScene::Update last_update{};
  Overview overview;
  LiveScene live;

 private:
  Canvas canvas_;
  Shot wanted_{};
  Hash followed_ = 0;   ///< the key of the recipe last requested
  bool stale_ = false;  ///< the canvas must be rendered again
  bool finished_ = false;
  bool settling_ = false;
};

}  // namespace comarca
