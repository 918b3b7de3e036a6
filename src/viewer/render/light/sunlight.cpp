#include "viewer/render/light/sunlight.h"

#include <glm/trigonometric.hpp>

namespace comarca {

glm::vec3 sun_direction(const ViewSettings& view) {
  constexpr float sunrise_elevation = 1.5F;  // degrees
  constexpr float noon_climb = 62;           // degrees that the sun climbs from sunrise to noon
  constexpr float twilight_sink = 34;        // degrees for each radian of the hour angle
  constexpr float degrees_per_hour = 15;
  const auto hour_angle = glm::radians(float(view.hour - 6) * degrees_per_hour);
  const float rise = std::sin(hour_angle);
  const float elevation = glm::radians(
      sunrise_elevation + rise * (rise > 0 ? noon_climb * std::sqrt(rise) : twilight_sink));
  const float bearing = hour_angle + glm::radians(float(view.sun_turn));  // from east toward south
  return {std::cos(bearing) * std::cos(elevation), std::sin(elevation),
          std::sin(bearing) * std::cos(elevation)};
}

Grid<float> shadow_heights(const Grid<float>& height, double spacing, glm::vec3 sun) {
  constexpr float unshadowed = -1e4F;
  const bool by_rows = std::abs(sun.z) >= std::abs(sun.x);
  const float major = by_rows ? sun.z : sun.x;
  const float sideways = (by_rows ? sun.x : sun.z) / std::abs(major);  // cells per swept line
  const float drop = sun.y / std::abs(major) * float(spacing);
  const int lines = by_rows ? height.rows() : height.cols();
  const int length = by_rows ? height.cols() : height.rows();
  const int side = sideways < 0 ? -1 : 1;

  Grid<float> shadow(height.cols(), height.rows());
  // For the previous line, the height of the ground or of its shadow, whichever is higher.
  std::vector<float> occluders(length, unshadowed);
  std::vector<float> next(length);
  for (int i = 0; i < lines; ++i) {
    const int line = major > 0 ? lines - 1 - i : i;
    for (int j = 0; j < length; ++j) {
      const int cell = by_rows ? height.index(j, line) : height.index(line, j);
      const float beside = occluders[std::clamp(j + side, 0, length - 1)];
      shadow[cell] =
          i == 0 ? height[cell] - drop : blend(occluders[j], beside, std::abs(sideways)) - drop;
      next[j] = std::max(shadow[cell], height[cell]);
    }
    std::swap(occluders, next);
  }
  return shadow;
}

}  // namespace comarca
