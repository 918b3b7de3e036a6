// Sun, sky, haze and tone mapping, in linear light.
#include "common/frame.glsl"
#include "common/math.glsl"

vec3 sky(vec3 ray) {
  float lowness = 1.0 - saturate(ray.y);
  lowness *= lowness;
  float toward_sun = saturate(dot(ray, frame.to_sun));
  float glow = toward_sun * toward_sun;
  glow *= glow;
  float horizon_share = lowness * lowness * (0.4 + 0.6 * lowness);
  return mix(frame.zenith_colour, frame.horizon_colour, horizon_share) +
         frame.sun_colour * glow * (0.025 + 0.05 * lowness + 0.06 * glow * glow);
}

// Light from the sky and from sunlit ground. `sky_view` is the share that reaches the surface.
vec3 ambient(vec3 normal, float sky_view) {
  const vec3 GROUND_ALBEDO = vec3(0.1, 0.1, 0.06);
  vec3 from_sky =
      0.4 * frame.zenith_colour + 0.33 * frame.horizon_colour + 0.035 * frame.sun_colour;
  vec3 from_ground = frame.sun_colour * GROUND_ALBEDO * (frame.to_sun.y + 0.3);
  return sky_view * mix(from_ground, from_sky * 1.25, 0.55 + 0.45 * normal.y);
}

// The light that leaves a matte surface. `sunlight` is 0 in shadow and 1 in full sun.
vec3 shade(vec3 albedo, vec3 normal, float sunlight, float sky_view) {
  vec3 direct = frame.sun_colour * sunlight * saturate(dot(normal, frame.to_sun));
  return albedo * (direct + ambient(normal, sky_view));
}

// The haze between the eye and a point, as a premultiplied colour and its opacity.
vec4 haze_at(vec3 position) {
  const float HALF_DENSITY_HEIGHT = 1800.0;  // metres
  const vec3 THIN_HAZE_TINT = vec3(0.5, 0.66, 0.9);
  vec3 offset = position - frame.eye;
  float path = length(offset);
  float mean_height = max(0.5 * (position.y + frame.eye.y), 0.0);
  float thickness = 1.0 / (1.0 + mean_height / HALF_DENSITY_HEIGHT);
  float opacity = 1.0 - exp(-1.7 * path * thickness * frame.haze_density);
  opacity = mix(opacity, 1.0, ease(0.6, 1.0, length(offset.xz) / frame.land_range));
  vec3 horizon = sky(vec3(offset.x, 0.0, offset.z) / path);
  return vec4(mix(horizon * THIN_HAZE_TINT, horizon, opacity) * opacity, opacity);
}

vec3 apply_haze(vec3 light, vec4 haze) { return light * (1.0 - haze.a) + haze.rgb; }

// Applies exposure, a filmic curve, and the encoding that `to_linear` undoes.
vec3 tone_map(vec3 light) {
  vec3 x = max(light * frame.exposure, 0.0) * 1.08;
  return sqrt(x * (x * 1.3 + 0.56) / (x * (x * 1.24 + 0.85) + 0.62));
}
