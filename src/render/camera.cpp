#include "render/camera.h"

#include <glm/matrix.hpp>
#include <numbers>

namespace comarca {
namespace {

constexpr double straight_down = std::numbers::pi / 2;
constexpr double lowest_orbit_pitch = -0.3;  // radians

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
  target += ahead * (moved.y / std::max(std::sin(pitch), 0.35)) - right() * moved.x;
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
    pitch = std::min(pitch + 0.002, straight_down);
  }
  target.y += std::max(shortfall(), 0.0);
}

std::optional<glm::dvec3> pick(glm::dvec3 from, glm::dvec3 ray, const HeightAt& height_at,
                               const Box& bounds) {
  const double size = glm::length(bounds.size());
  const double farthest = glm::distance(from, at_height(bounds.centre(), 0.0)) + 2 * size;
  const auto under = [&](double t) {
    const glm::dvec3 point = from + ray * t;
    return bounds.contains(on_map(point)) && point.y <= height_at(on_map(point));
  };
  for (double near = 0, far = 0; far < farthest; near = far) {
    far = near + 0.004 * near + 1e-5 * size;
    if (!under(far)) continue;
    for (int i = 0; i < 16; ++i) (under((near + far) / 2) ? far : near) = (near + far) / 2;
    return from + ray * far;
  }
  return std::nullopt;
}

Frustum::Frustum(const glm::mat4& view_projection) {
  const glm::mat4 rows = glm::transpose(view_projection);
  planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
}

bool Frustum::sees(glm::vec3 low, glm::vec3 high) const {
  return std::ranges::all_of(planes_, [&](glm::vec4 plane) {
    const glm::vec3 deepest = glm::mix(low, high, glm::greaterThan(glm::vec3(plane), glm::vec3(0)));
    return glm::dot(glm::vec4(deepest, 1), plane) >= 0;
  });
}

}  // namespace comarca
