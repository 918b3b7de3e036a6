// Lighting by the sun and sky, and aerial perspective (haze and mist).
#include "common/frame.glsl"
#include "common/math.glsl"

uniform sampler2D u_sky;

// The clear sky's radiance in a direction. Below the horizon, it returns the horizon's.
vec3 sky(vec3 ray) {
  const float CELLS = 32.0, LOWEST = 0.022;
  float toward_sun =
      dot(ray.xz, frame.to_sun.xz) / (length(ray.xz) * length(frame.to_sun.xz) + 1e-6);
  vec2 cell =
      sqrt(vec2(saturate(0.5 - 0.5 * toward_sun), LOWEST + (1.0 - LOWEST) * max(ray.y, 0.0)));
  return textureLod(u_sky, (cell * (CELLS - 1.0) + 0.5) / CELLS, 0.0).rgb;
}

// Ambient light from the sky and from sunlit ground, scaled by the sky visibility `sky_view`.
vec3 ambient(vec3 normal, float sky_view) {
  const vec3 GROUND_ALBEDO = vec3(0.13, 0.125, 0.075);
  // Clouds turn sunlight into grey skylight.
  vec3 from_sky = 1.3 * frame.skylight + frame.cloud_sun_colour * (0.05 + 0.1 * frame.cloud_cover);
  vec3 from_ground = GROUND_ALBEDO * (frame.sun_colour * max(frame.to_sun.y, 0.1) + from_sky);
  vec3 sunward = 0.4 * frame.sunward_light * dot(normal.xz, frame.to_sun.xz);
  return sky_view * max(mix(from_ground, from_sky, 0.58 + 0.42 * normal.y) + sunward, 0.0);
}

// Lambertian shading. Returns the reflected light in rgb, and its ambient share in alpha.
// `sunlight` is 0 in shadow and 1 in full sun.
vec4 shade(vec3 albedo, vec3 normal, float sunlight, float sky_view) {
  vec3 direct = frame.sun_colour * sunlight * saturate(dot(normal, frame.to_sun));
  vec3 around = ambient(normal, sky_view);
  return vec4(albedo * (direct + around), around.g / (around.g + 0.3 * direct.g + 1e-5));
}

// The sun's Blinn-Phong highlight on a surface that is no metal. A roughness of 1 has none.
vec3 highlight(vec3 position, vec3 normal, float roughness) {
  const float REFLECTANCE = 0.04, SMOOTHEST = 0.15;
  float power = 2.0 / pow(max(roughness, SMOOTHEST), 4.0);
  vec3 halfway = normalize(normalize(frame.eye - position) + frame.to_sun);
  float lobe = (power + 8.0) / 8.0 * pow(saturate(dot(normal, halfway)), power);
  return frame.sun_colour * REFLECTANCE * lobe * saturate(dot(normal, frame.to_sun)) *
         ease(1.0, 0.8, roughness);
}

// The opacity of the mist along `ray`, over the `path` metres from the eye to `position`, which
// lies `valley_depth` metres below the land around it.
float mist_opacity(vec3 position, vec3 ray, float path, float valley_depth) {
  const float THICKNESS = 26.0;  // metres
  if (frame.mist_density == 0.0) return 0.0;
  vec4 banks = noise(position.xz - frame.downwind * frame.time * 0.5, 4096.0, 24.0);
  float lowland = ease(0.42, 0.12, position.y / frame.relief);
  float depth = ease(-9.0, 22.0, valley_depth + 16.0 * banks.x + 8.0 * banks.z) * lowland;
  return 1.0 - exp(-frame.mist_density * depth * min(0.3 * path, THICKNESS / (abs(ray.y) + 0.08)));
}

// The haze and mist between the eye and a point, as a premultiplied colour and its opacity.
vec4 haze_at(vec3 position, float valley_depth) {
  const float HALF_DENSITY_HEIGHT = 1800.0;  // metres
  vec3 offset = position - frame.eye;
  float path = length(offset);
  vec3 ray = offset / path;
  float mean_height = max(0.5 * (position.y + frame.eye.y), 0.0);
  float thickness = 1.0 / (1.0 + mean_height / HALF_DENSITY_HEIGHT);
  float depth = 1.25 * path * thickness * frame.haze_density;
  float opacity = 1.0 - exp(-depth * (1.0 + 3.0 * depth));
  opacity = mix(opacity, 1.0,
                ease(0.5, 1.0, distance(position.xz, frame.land_centre) / frame.land_range));
  // Thin haze is blue, from Rayleigh scattering. Thick haze has the colour of the horizon.
  vec3 horizon = sky(vec3(ray.x, 0.0, ray.z));
  vec3 thin = 1.15 * frame.skylight + 0.22 * horizon;
  vec4 haze = vec4(mix(thin, horizon, opacity * opacity), 1.0) * opacity;

  float toward_sun = saturate(dot(ray, frame.to_sun));
  vec3 mist =
      vec3(luminance(frame.skylight)) * 0.9 + 1.1 * frame.skylight +
      frame.cloud_sun_colour * (0.06 + 0.2 * frame.to_sun.y + 0.25 * toward_sun * toward_sun);
  return haze + (1.0 - haze.a) * mist_opacity(position, ray, path, valley_depth) * vec4(mist, 1.0);
}

// Composites haze over shaded light. Returns what the scene's render target stores: the light that
// reaches the eye, and its ambient share in alpha.
vec4 through_haze(vec4 light, vec4 haze) { return light * (1.0 - haze.a) + vec4(haze.rgb, 0.0); }
