// A live 3D picture of one recipe inside an ImGui window.
#pragma once

#include "editor/live_scene.h"
#include "render/canvas.h"

namespace comarca {

/// Chooses quality and resolution, so that motion stays smooth and a still picture is at its best.
class Pacer {
 public:
  /// Call once a frame, with the seconds that the frame before took.
  void begin_frame(double now, double last_frame_seconds, bool had_input);

  /// The picture is changing; it will not be refined for a moment.
  void note_motion() {
    last_motion_ = now_;
    drew_moving_ = true;
  }
  bool is_moving() const;
  /// A refining frame may take long, so none starts while the user is busy with the panels.
  bool may_refine() const;

  Shot shot(const Camera& camera, ViewSettings view, glm::vec2 pixels) const;

 private:
  bool software_ = gl::is_software();
  Quality automatic_ = Quality::high;
  double scale_ = software_ ? 0.5 : 1;
  double now_ = 0;
  double last_motion_ = 0;
  double last_input_ = 0;
  bool drew_moving_ = false;
  int slow_frames_ = 0;
};

class Viewport {
 public:
  explicit Viewport(std::function<void()> wake) : live(std::move(wake)) {}

  /// Starts generating `recipe`, unless it is the one last asked for.
  void follow(const SharedRecipe& recipe);
  /// Makes the next `follow` generate again.
  void forget() { followed_ = 0; }

  /// Takes over what the worker has finished. Returns whether there was anything.
  bool update();

  /// Draws the part of the picture from `from` to `to`, as shares of its width, into the current
  /// window. The scene itself is drawn again only if something changed.
  void show(Renderer& renderer, Pacer& pacer, const Camera& camera, const ViewSettings& view,
            glm::vec2 corner, glm::vec2 size, glm::vec2 part = {0, 1});

  /// Null until the first world arrives.
  const World* world() const { return scene.empty() ? nullptr : &scene.data().world; }
  /// Whether the last `show` left nothing to refine.
  bool is_finished() const { return finished_; }

  Scene scene;
  LiveScene::Update last_update{};
  LiveScene live;

 private:
  Canvas canvas_;
  Shot wanted_{};
  Hash followed_ = 0;
  bool stale_ = false;
  bool finished_ = false;
};

}  // namespace comarca
