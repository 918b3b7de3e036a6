// Turns the mouse and keys into camera movement.
#pragma once

#include "editor/preferences.h"
#include "render/scene/scene_data.h"
#include "render/viewpoints.h"

namespace comarca {

constexpr Range fly_speeds{1, 5000};  ///< metres a second

class Navigator {
 public:
  Camera camera;
  double fly_speed = 100;  ///< metres a second

  CameraMode mode() const { return mode_; }
  void set_mode(CameraMode mode, const World& world);
  void frame(const World& world, Viewpoint viewpoint, double aspect);
  /// Frames the first world, and any whose map is another size. So it does when the picture takes
  /// another shape, until the user has moved the camera.
  void meet(const World& world, double aspect);
  /// Takes over a saved camera. One that stands on its target flies.
  void place(const Camera& saved);
  /// Takes up where the user last stood.
  void resume(const Camera& last, CameraMode mode);
  /// Moves over to `place`, at the same height above the ground.
  void go_to(const World& world, glm::dvec2 place);
  /// Orbits `place`, from as far as shows a whole village.
  void visit(const World& world, glm::dvec2 place);

  /// Call straight after the ImGui button that covers the picture, which is `height` high.
  /// `heading` is where the keys point: right, up and forward.
  void steer(const SceneData& scene, float height, glm::vec3 heading, bool may_drag,
             bool middle_orbits);

 private:
  CameraMode mode_ = CameraMode::orbit;
  Camera framed_;  ///< the last overview
  double framed_aspect_ = 0;
  glm::dvec3 met_{0};  ///< the size of the map last framed, and whether it was endless
};

}  // namespace comarca
