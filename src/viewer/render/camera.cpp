#include "viewer/render/camera.h"

#include <glm/matrix.hpp>
#include <numbers>

namespace comarca {
namespace {

constexpr double straight_down = std::numbers::pi / 2;
constexpr double lowest_orbit_pitch = -0.3;  // radians
constexpr double pitch_step = 0.002;         // radians by which `stay_above` searches
constexpr double min_pan_sine = 0.35;  // of the pitch; limits the speed of panning in a level view

}  // namespace

glm::dvec3 Camera::forward() const {
  return {-std::sin(yaw) * std::cos(pitch), -std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
}

glm::dvec3 Camera::right() const { return {std::cos(yaw), 0, -std::sin(yaw)}; }

glm::dvec3 Camera::ray(glm::dvec2 point, double aspect) const {
  const glm::dvec2 off = (point * 2.0 - 1.0) * std::tan(fov / 2);
  return glm::normalize(forward() + right() * (off.x * aspect) - up() * off.y);
}

void Camera::turn(glm::dvec2 radians) {
  yaw -= radians.x;
  pitch = std::clamp(pitch + radians.y, distance > 0 ? lowest_orbit_pitch : -straight_down,
                     straight_down);
}

void Camera::pan(glm::dvec2 drag) {
  const glm::dvec2 moved = drag * (2 * std::tan(fov / 2) * distance);
  const glm::dvec3 ahead(-std::sin(yaw), 0, -std::cos(yaw));
  target += ahead * (moved.y / std::max(std::sin(pitch), min_pan_sine)) - right() * moved.x;
}

void Camera::look_from(glm::dvec3 from, glm::dvec3 at) {
  target = at;
  distance = glm::distance(from, at);
  yaw = std::atan2(from.x - at.x, from.z - at.z);
  pitch = std::asin((from.y - at.y) / distance);
}

void Camera::stay_above(const HeightAt& height_at, double clearance) {
  const auto shortfall = [&] { return height_at(on_map(eye())) + clearance - eye().y; };
  while (distance > 0 && shortfall() > 0 && pitch < straight_down) {
    pitch = std::min(pitch + pitch_step, straight_down);
  }
  target.y += std::max(shortfall(), 0.0);
}

std::optional<glm::dvec3> pick(glm::dvec3 from, glm::dvec3 ray, const HeightAt& height_at,
                               const Box& bounds) {
  constexpr double step_growth = 0.004;  // share of the distance marched so far
  constexpr double min_step = 1e-5;      // share of the diagonal of `bounds`
  const double size = glm::length(bounds.size());
  const double farthest = glm::distance(from, at_height(bounds.centre(), 0.0)) + 2 * size;
  // The steps lengthen with distance, and bisection then refines the first one that ends
  // underground.
  const auto is_underground = [&](double t) {
    const glm::dvec3 point = from + ray * t;
    return bounds.contains(on_map(point)) && point.y <= height_at(on_map(point));
  };
  for (double near = 0, far = 0; far < farthest; near = far) {
    far = near + step_growth * near + min_step * size;
    if (!is_underground(far)) continue;
    for (int i = 0; i < 16; ++i) (is_underground((near + far) / 2) ? far : near) = (near + far) / 2;
    return from + ray * far;
  }
  return std::nullopt;
}

Frustum::Frustum(const glm::mat4& view_projection) {
  // Plane extraction after Gribb and Hartmann 2001.
  const glm::mat4 rows = glm::transpose(view_projection);
  planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
}

bool Frustum::intersects(glm::vec3 low, glm::vec3 high) const {
  return std::ranges::all_of(planes_, [&](glm::vec4 plane) {
    // The box's corner that lies farthest along the plane's inward normal.
    const glm::vec3 corner = glm::mix(low, high, glm::greaterThan(glm::vec3(plane), glm::vec3(0)));
    return glm::dot(glm::vec4(corner, 1), plane) >= 0;
  });
}

}  // namespace comarca
