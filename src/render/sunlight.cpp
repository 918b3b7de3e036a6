#include "render/sunlight.h"

#include <glm/trigonometric.hpp>

namespace comarca {

Sunlight sunlight_of(const ViewSettings& view) {
  constexpr float noon_elevation = 62;  // degrees
  constexpr float degrees_per_hour = 15;
  constexpr glm::vec3 extinction(0.05F, 0.1F, 0.21F);  // blue is scattered most
  const auto hour_angle = glm::radians(float(view.hour - 6) * degrees_per_hour);
  const float elevation =
      glm::radians(1.5F + noon_elevation * std::max(std::sin(hour_angle), 0.0F) *
                              std::sqrt(std::abs(std::sin(hour_angle))));
  const float bearing = hour_angle + glm::radians(float(view.sun_turn));  // from east toward south
  const glm::vec3 toward(std::cos(bearing) * std::cos(elevation), std::sin(elevation),
                         std::sin(bearing) * std::cos(elevation));
  const float air_mass = 1 / (toward.y + 0.06F);
  const float daylight = smoothstep(-0.05F, 0.45F, toward.y);
  const float adapted = 1 + 0.7F * (1 - daylight);  // the eye adapts to dim light
  return {toward, glm::exp(-extinction * air_mass) * (3.0F * adapted),
          blend(glm::vec3(0.07F, 0.11F, 0.24F), glm::vec3(0.11F, 0.24F, 0.56F), daylight) * adapted,
          blend(glm::vec3(0.5F, 0.37F, 0.31F), glm::vec3(0.6F, 0.72F, 0.88F), daylight)};
}

Grid<float> shadow_heights(const Grid<float>& height, double spacing, glm::vec3 sun) {
  constexpr float unshadowed = -1e4F;
  const bool by_rows = std::abs(sun.z) >= std::abs(sun.x);
  const float major = by_rows ? sun.z : sun.x;
  const float sideways = (by_rows ? sun.x : sun.z) / std::abs(major);  // cells for each line
  const float drop = sun.y / std::abs(major) * float(spacing);
  const int lines = by_rows ? height.rows() : height.cols();
  const int length = by_rows ? height.cols() : height.rows();
  const int side = sideways < 0 ? -1 : 1;

  Grid<float> shadow(height.cols(), height.rows());
  std::vector<float> cast(length, unshadowed);
  std::vector<float> next(length);
  for (int i = 0; i < lines; ++i) {
    const int line = major > 0 ? lines - 1 - i : i;
    for (int j = 0; j < length; ++j) {
      const int cell = by_rows ? height.index(j, line) : height.index(line, j);
      const float beside = cast[std::clamp(j + side, 0, length - 1)];
      shadow[cell] =
          i == 0 ? height[cell] - drop : blend(cast[j], beside, std::abs(sideways)) - drop;
      next[j] = std::max(shadow[cell], height[cell]);
    }
    std::swap(cast, next);
  }
  return shadow;
}

}  // namespace comarca
