// The camera, with ray picking and frustum culling. Axes are x east, y up and z south, in metres.
#pragma once

#include <array>
#include <functional>
#include <glm/mat4x4.hpp>
#include <optional>

#include "core/geometry/lattice.h"

namespace comarca {

/// Returns the height in metres of the ground, or of the water on it, at a map position.
using HeightAt = std::function<double(glm::dvec2)>;

/// An orbit camera that looks at `target` from `distance` metres away. With a distance of 0 it is a
/// first-person camera, as used for walking and flying.
struct Camera {
  glm::dvec3 target{0};
  double distance = 100;
  double yaw = 0;      ///< radians; 0 looks north, and more turns left
  double pitch = 0.5;  ///< radians below the horizon
  double fov = 0.7;    ///< vertical field of view, in radians

  glm::dvec3 forward() const;
  glm::dvec3 right() const;
  glm::dvec3 up() const { return glm::cross(right(), forward()); }
  glm::dvec3 eye() const { return target - forward() * distance; }

  /// The unit direction of the ray through a point of the picture. `point` runs from (0, 0) at the
  /// top left to (1, 1) at the bottom right; `aspect` is width over height.
  glm::dvec3 ray(glm::dvec2 point, double aspect) const;

  /// Turns right by `radians.x` and down by `radians.y`, within the limits of the pitch.
  void turn(glm::dvec2 radians);
  /// Moves the target horizontally so that the land follows a mouse drag, given in picture heights.
  void pan(glm::dvec2 drag);
  /// Sets the target, distance, yaw and pitch so that the eye is at `from` and looks at `at`.
  void look_from(glm::dvec3 from, glm::dvec3 at);
  /// Keeps the eye at least `clearance` metres above the ground. An orbit camera first pitches
  /// down, which lifts its eye; if that is not enough, the target rises.
  void stay_above(const HeightAt& height_at, double clearance);

  bool operator==(const Camera&) const = default;
};

/// The first point inside `bounds` where a ray meets the ground, found by ray marching and then
/// bisection. `ray` must have unit length. Returns nothing if the ray misses.
std::optional<glm::dvec3> pick(glm::dvec3 from, glm::dvec3 ray, const HeightAt& height_at,
                               const Box& bounds);

/// The four side planes of a view frustum, for culling. There is no near or far plane.
class Frustum {
 public:
  explicit Frustum(const glm::mat4& view_projection);
  /// Whether the axis-aligned box from `low` to `high` may be visible. The test is conservative.
  bool intersects(glm::vec3 low, glm::vec3 high) const;

 private:
  std::array<glm::vec4, 4> planes_{};
};

}  // namespace comarca
