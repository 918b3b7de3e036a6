// One layer of cumulus, from a pattern that repeats in 65536 m. The layer is always above the eye,
// so that it never hides the map.
#include "common/light.glsl"

const float CLOUD_BASE = 1300.0, CLOUD_DEPTH = 650.0;  // metres

// The cloud density field: negative in clear air, and about 0.4 in the core of a large cloud.
float cloud_mass(vec2 place, float footprint) {
  vec2 point = place + frame.cloud_offset;
  float shape = noise(point, 16384.0, footprint).x;
#if QUALITY > 0
  shape += 0.3 * noise(point.yx, 65536.0, 256.0).y;
#endif
  return shape - mix(0.75, -0.45, sqrt(frame.cloud_cover) * (0.4 + 0.6 * frame.cloud_cover));
}

// The share of the sunlight that passes the clouds.
float cloud_light(vec3 position) {
  if (frame.cloud_cover == 0.0) return 1.0;
  vec2 overhead =
      position.xz + frame.to_sun.xz * (CLOUD_BASE - position.y) / max(frame.to_sun.y, 0.3);
  return 1.0 - frame.cloud_shade * ease(-0.06, 0.22, cloud_mass(overhead, 48.0));
}

vec3 cloud_colour(vec3 ray, float sunlight, float openness) {
  float toward_sun = saturate(dot(ray, frame.to_sun));
  toward_sun *= toward_sun;
  float silver = 1.0 + 1.6 * toward_sun * toward_sun;
  vec3 from_sky =
      mix(vec3(luminance(frame.skylight)), frame.skylight, 0.6) * (1.25 + 0.7 * openness);
  return from_sky + frame.cloud_sun_colour * (0.04 + 0.5 * sunlight * silver);
}

// The visibility of clouds along a ray, which falls to 0 in the haze at the horizon.
float cloud_clarity(vec3 ray) { return frame.cloud_cover > 0.0 ? ease(0.012, 0.17, ray.y) : 0.0; }

// Metres along a ray for each metre that it rises. The offset imitates the Earth's curvature.
float cloud_slant(vec3 ray) { return 1.0 / (max(ray.y, 0.0) + 0.035); }

// The sky with flat clouds, for reflections and the lowest quality. `blur` runs from 0 to 1.
vec3 clouded_sky(vec3 ray, float blur) {
  float slant = cloud_slant(ray);
  vec2 place = frame.eye.xz + ray.xz * slant * CLOUD_BASE;
  float mass = cloud_mass(place, slant * (6.0 + 500.0 * blur));
  vec3 cloud = cloud_colour(ray, ease(0.45, -0.1, mass), 0.5);
  float opacity = ease(-0.05 - 0.6 * blur, 0.14 + blur, mass) * cloud_clarity(ray);
  return mix(sky(ray), cloud, opacity);
}
