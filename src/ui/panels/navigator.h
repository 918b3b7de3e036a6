// Turns the mouse and keys into camera movement.
#pragma once

#include "render/viewpoints.h"

namespace comarca {

enum class CameraMode : std::uint8_t { orbit, walk, fly };

constexpr Range fly_speeds{1, 5000};  ///< metres a second

class Navigator {
 public:
  Camera camera;
  double fly_speed = 100;  ///< metres a second

  CameraMode mode() const { return mode_; }
  void set_mode(CameraMode mode, const World& world);
  void frame(const World& world, Viewpoint viewpoint, double aspect);
  /// Frames the first world, and any whose map is another size; otherwise stays put.
  void meet(const World& world, double aspect);
  /// Takes over a saved camera. One that stands on its target flies.
  void place(const Camera& saved);
  void go_to(glm::dvec2 place);

  /// Call straight after the ImGui button that covers the picture, which is `height` high.
  /// `heading` is where the keys point: right, up and forward.
  void steer(const World& world, float height, glm::vec3 heading, bool may_drag,
             bool middle_orbits);

 private:
  CameraMode mode_ = CameraMode::orbit;
  glm::dvec3 met_{0};  ///< the size of the map last framed, and whether it was endless
};

}  // namespace comarca
