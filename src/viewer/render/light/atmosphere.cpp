#include "viewer/render/light/atmosphere.h"

#include <numbers>

namespace comarca {
namespace {

// Lengths are in kilometres, and scattering and absorption coefficients per kilometre.
constexpr float earth_radius = 6360;
constexpr float atmosphere_height = 70;
constexpr float eye_level = 0.4F;
constexpr float cloud_level = 3;
constexpr glm::vec3 rayleigh_scattering(5.8e-3F, 13.56e-3F, 33.1e-3F);
constexpr float mie_scattering = 9e-3F;
constexpr glm::vec3 ozone_absorption(0.65e-3F, 1.88e-3F, 0.085e-3F);
constexpr float rayleigh_scale_height = 8;
constexpr float mie_scale_height = 1.2F;
constexpr float mie_extinction_ratio = 1.1F;  // extinction over scattering
constexpr float ozone_peak_height = 25;
constexpr float ozone_half_width = 15;
constexpr float pi = std::numbers::pi_v<float>;

/// The Rayleigh (air) and Mie (haze) scattering coefficients at a point, and the total extinction.
struct Medium {
  glm::vec3 air;
  float haze;
  glm::vec3 extinction;
};

/// `point` is relative to the Earth's centre.
Medium medium_at(glm::vec3 point) {
  const float height = std::max(glm::length(point) - earth_radius, 0.0F);
  const glm::vec3 air = rayleigh_scattering * std::exp(-height / rayleigh_scale_height);
  const float haze = mie_scattering * std::exp(-height / mie_scale_height);
  return {
      air, haze,
      air + mie_extinction_ratio * haze +
          ozone_absorption * saturate(1 - std::abs(height - ozone_peak_height) / ozone_half_width)};
}

/// Marches a ray to the top of the atmosphere, and calls `visit(midpoint, length)` for each step.
/// The steps lengthen with distance.
template <class Visit>
void march(glm::vec3 from, glm::vec3 ray, int steps, Visit visit) {
  const float along = glm::dot(from, ray);
  const float path =
      std::sqrt(square(along) + square(earth_radius + atmosphere_height) - glm::dot(from, from)) -
      along;
  for (int i = 0; i < steps; ++i) {
    const float near = path * square(float(i) / float(steps));
    const float far = path * square(float(i + 1) / float(steps));
    visit(from + ray * ((near + far) / 2), far - near);
  }
}

/// The share of the sun's light that reaches a point.
glm::vec3 transmittance(glm::vec3 point, glm::vec3 sun) {
  constexpr float sun_radius = 0.012F;  // radians, enlarged to allow for refraction
  const float radius = glm::length(point);
  const float dip = std::sqrt(std::max(1 - square(earth_radius / radius), 0.0F));
  glm::vec3 optical_depth(0);
  march(point, sun, 8, [&](glm::vec3 step, float length) {
    optical_depth += medium_at(step).extinction * length;
  });
  return glm::exp(-optical_depth) *
         smoothstep(-sun_radius, sun_radius, glm::dot(point, sun) / radius + dip);
}

/// The light scattered toward the eye along `ray`, with the Rayleigh phase function for air and the
/// Henyey-Greenstein one for haze. `diffuse_light` stands in for multiple scattering.
glm::vec3 sky_radiance(glm::vec3 ray, glm::vec3 sun, glm::vec3 diffuse_light) {
  constexpr float anisotropy = 0.72F;
  const float cosine = glm::dot(ray, sun);
  const float rayleigh_phase = 3 / (16 * pi) * (1 + square(cosine));
  const float spread = 1 + square(anisotropy) - 2 * anisotropy * cosine;
  const float mie_phase = (1 - square(anisotropy)) / (4 * pi * spread * std::sqrt(spread));
  glm::vec3 light(0);
  glm::vec3 throughput(1);
  march({0, earth_radius + eye_level, 0}, ray, 16, [&](glm::vec3 point, float length) {
    const Medium medium = medium_at(point);
    const glm::vec3 scattered =
        transmittance(point, sun) * (medium.air * rayleigh_phase + medium.haze * mie_phase) +
        diffuse_light * (medium.air + medium.haze);
    const glm::vec3 passed = glm::exp(-medium.extinction * length);
    light += throughput * scattered * (1.0F - passed) / medium.extinction;
    throughput *= passed;
  });
  return light;
}

/// The direction of an entry of `Daylight::sky`, with the sun's azimuth along x.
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
  constexpr float noon_light = 2.2F;   // the brightness at which adaptation changes nothing
  const glm::vec3 sun(std::sqrt(1 - square(sun_height)), sun_height, 0);
  // An estimate of multiple scattering, which is blue and lasts into the twilight.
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
  // Integrates the sky over the hemisphere, weighted by the cosine to the surface's normal.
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
