#pragma once

#include <array>
#include <functional>
#include <glm/mat4x4.hpp>
#include <optional>

#include "core/lattice.h"

namespace comarca {

/// The height of the ground, or of the water on it, at any place.
using HeightAt = std::function<double(glm::dvec2)>;

/// Looks at `target` from `distance` away. Walking and flying use a distance of 0.
struct Camera {
  glm::dvec3 target{0};
  double distance = 100;
  double yaw = 0;      ///< radians; 0 looks north, and more turns left
  double pitch = 0.5;  ///< radians below the horizon
  double fov = 0.7;    ///< radians, from top to bottom

  glm::dvec3 forward() const;
  glm::dvec3 right() const;
  glm::dvec3 up() const { return glm::cross(right(), forward()); }
  glm::dvec3 eye() const { return target - forward() * distance; }

  /// The direction through a point of the picture, which runs from (0, 0) top left to (1, 1).
  glm::dvec3 ray(glm::dvec2 point, double aspect) const;

  void turn(glm::dvec2 radians);
  /// Slides the target over the map so that the land follows a drag, given in picture heights.
  void pan(glm::dvec2 drag);
  void look_from(glm::dvec3 from, glm::dvec3 at);
  /// Tilts down, or rises, until the eye is `clearance` above the ground.
  void stay_above(const HeightAt& height_at, double clearance);

  bool operator==(const Camera&) const = default;
};

/// Where a ray first meets the ground inside `bounds`.
std::optional<glm::dvec3> pick(glm::dvec3 from, glm::dvec3 ray, const HeightAt& height_at,
                               const Box& bounds);

/// The side planes of a view, for culling.
class Frustum {
 public:
  explicit Frustum(const glm::mat4& view_projection);
  bool sees(glm::vec3 low, glm::vec3 high) const;

 private:
  std::array<glm::vec4, 4> planes_{};
};

}  // namespace comarca
