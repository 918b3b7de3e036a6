#include "render/light/atmosphere.h"

#include <numbers>

#include "core/parallel.h"

namespace comarca {
namespace {

// Lengths are kilometres.
constexpr float earth_radius = 6360;
constexpr float air_depth = 70;
constexpr float eye_level = 0.4F;
constexpr float cloud_level = 3;
constexpr glm::vec3 air_scattering(5.8e-3F, 13.56e-3F, 33.1e-3F);
constexpr float haze_scattering = 9e-3F;
constexpr glm::vec3 ozone_absorption(0.65e-3F, 1.88e-3F, 0.085e-3F);
constexpr float pi = std::numbers::pi_v<float>;

struct Medium {
  glm::vec3 air;
  float haze;
  glm::vec3 extinction;
};

Medium medium_at(glm::vec3 point) {
  const float height = std::max(glm::length(point) - earth_radius, 0.0F);
  const glm::vec3 air = air_scattering * std::exp(-height / 8);
  const float haze = haze_scattering * std::exp(-height / 1.2F);
  return {air, haze,
          air + 1.1F * haze + ozone_absorption * saturate(1 - std::abs(height - 25) / 15)};
}

/// Calls `visit(point, length)` for steps along a ray to the top of the air. They lengthen with it.
template <class Visit>
void march(glm::vec3 from, glm::vec3 ray, int steps, Visit visit) {
  const float along = glm::dot(from, ray);
  const float path =
      std::sqrt(square(along) + square(earth_radius + air_depth) - glm::dot(from, from)) - along;
  for (int i = 0; i < steps; ++i) {
    const float near = path * square(float(i) / float(steps));
    const float far = path * square(float(i + 1) / float(steps));
    visit(from + ray * ((near + far) / 2), far - near);
  }
}

/// The share of the sun's light that reaches a point.
glm::vec3 transmittance(glm::vec3 point, glm::vec3 sun) {
  constexpr float sun_radius = 0.012F;  // radians, with refraction
  const float radius = glm::length(point);
  const float dip = std::sqrt(std::max(1 - square(earth_radius / radius), 0.0F));
  glm::vec3 depth(0);
  march(point, sun, 8,
        [&](glm::vec3 step, float length) { depth += medium_at(step).extinction * length; });
  return glm::exp(-depth) *
         smoothstep(-sun_radius, sun_radius, glm::dot(point, sun) / radius + dip);
}

glm::vec3 sky_radiance(glm::vec3 ray, glm::vec3 sun, glm::vec3 diffuse_light) {
  constexpr float anisotropy = 0.72F;
  const float cosine = glm::dot(ray, sun);
  const float air_phase = 3 / (16 * pi) * (1 + square(cosine));
  const float spread = 1 + square(anisotropy) - 2 * anisotropy * cosine;
  const float haze_phase = (1 - square(anisotropy)) / (4 * pi * spread * std::sqrt(spread));
  glm::vec3 light(0);
  glm::vec3 clear(1);
  march({0, earth_radius + eye_level, 0}, ray, 16, [&](glm::vec3 point, float length) {
    const Medium medium = medium_at(point);
    const glm::vec3 scattered =
        transmittance(point, sun) * (medium.air * air_phase + medium.haze * haze_phase) +
        diffuse_light * (medium.air + medium.haze);
    const glm::vec3 passed = glm::exp(-medium.extinction * length);
    light += clear * scattered * (1.0F - passed) / medium.extinction;
    clear *= passed;
  });
  return light;
}

glm::vec3 sky_ray(float column, float row) {
  const float rise = square(row);
  const float run = std::sqrt(1 - square(rise));
  const float toward = 1 - 2 * square(column);
  return {run * toward, rise, run * std::sqrt(1 - square(toward))};
}

}  // namespace

Daylight daylight_at(float sun_height) {
  constexpr int cells = 32;
  constexpr float sun_strength = 3.3F;
  constexpr float sky_strength = 1.25F * pi * sun_strength;
  constexpr float adaptation = 0.62F;  // 1 would make dusk as bright as noon
  constexpr float noon_light = 2.2F;
  const glm::vec3 sun(std::sqrt(1 - square(sun_height)), sun_height, 0);
  // What the sky scatters a second time is blue, and lasts into the twilight.
  const glm::vec3 diffuse_light =
      glm::vec3(0.5F, 0.78F, 1.2F) * 0.05F *
      (square(smoothstep(-0.14F, 0.1F, sun_height)) * 0.25F + 0.75F * saturate(1.5F * sun_height));
  Daylight light{
      make_grid(cells, cells,
                [&](int col, int row) {
                  const glm::vec3 ray = sky_ray(float(col) / (cells - 1), float(row) / (cells - 1));
                  return glm::vec4(sky_strength * sky_radiance(ray, sun, diffuse_light), 1);
                }),
      sun_strength * transmittance({0, earth_radius + eye_level, 0}, sun),
      sun_strength * transmittance({0, earth_radius + cloud_level, 0}, sun), glm::vec3(0),
      glm::vec3(0)};
  float total = 0;
  for (int i = 0; i < light.sky.size(); ++i) {
    const glm::vec2 cell = (glm::vec2(i % cells, i / cells) + 0.5F) / float(cells);
    const glm::vec3 ray = sky_ray(cell.x, cell.y);
    const float solid_angle = cell.y / std::sqrt(1 - square(cell.x));
    light.skylight += glm::vec3(light.sky[i]) * (solid_angle * ray.y);
    light.sunward += glm::vec3(light.sky[i]) * (solid_angle * ray.x);
    total += solid_angle * ray.y;
  }
  light.skylight /= total;
  light.sunward /= total;

  const float brightness = light.skylight.g + light.sun.g * (0.12F + std::max(sun_height, 0.0F));
  const float gain = std::pow(noon_light / brightness, adaptation);
  for (glm::vec4& radiance : light.sky) radiance *= gain;
  for (glm::vec3* colour : {&light.sun, &light.cloud_sun, &light.skylight, &light.sunward})
    *colour *= gain;
  return light;
}

}  // namespace comarca
