// The camera controller: turns mouse and keys into orbiting, walking or flying.
#pragma once

#include "analysis/gazetteer.h"
#include "viewer/editor/preferences.h"
#include "viewer/render/scene/scene_data.h"
#include "viewer/render/viewpoints.h"

namespace comarca {

constexpr Range fly_speeds{1, 5000};  ///< metres a second

class Navigator {
 public:
  Camera camera;
  double fly_speed = 100;  ///< metres a second

  CameraMode mode() const { return mode_; }
  void set_mode(CameraMode mode, const World& world);
  /// Moves the camera to a built-in viewpoint.
  void frame(const World& world, Viewpoint viewpoint, double aspect);
  /// Orbits an area of the map, from a distance that shows all of it.
  void frame(const World& world, const Box& area);
  /// Frames the overview for the first world, and whenever the map's size changes. Also reframes
  /// when the aspect ratio changes, unless the user has moved the camera.
  void frame_if_needed(const World& world, double aspect);
  /// Adopts a saved camera, in orbit mode or, if its distance is 0, in fly mode.
  void place(const Camera& saved);
  /// Restores the camera and mode of an earlier run.
  void resume(const Camera& last, CameraMode mode);
  /// Moves to `place`, keeping the height above the ground.
  void go_to(const World& world, glm::dvec2 place);
  /// Orbits `place` from a distance that shows a whole village.
  void visit(const World& world, glm::dvec2 place);
  /// Likewise, but it stands before a cave, and looks through an arch.
  void visit(const World& world, const PlaceName& named);

  /// Applies one frame's input. Call it straight after the ImGui button that covers the viewport,
  /// which is `height` pixels high. `heading` is the movement right, up and forward from the keys.
  /// `middle_orbits` makes the middle button orbit instead of pan.
  void steer(const SceneData& scene, float height, glm::vec3 heading, bool may_drag,
             bool middle_orbits);

 private:
  CameraMode mode_ = CameraMode::orbit;
  Camera framed_;  ///< the overview that was last framed
  double framed_aspect_ = 0;
  glm::dvec3 framed_map_{0};  ///< that map's size (0 if endless), then 1; all 0 before the first
};

}  // namespace comarca
