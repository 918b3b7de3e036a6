// Sun, sky, haze and tone mapping, in linear light.
#include "frame.glsl"

vec3 sky(vec3 ray) {
  float low = 1.0 - saturate(ray.y);
  low *= low;
  float toward_sun = saturate(dot(ray, frame.sun.xyz));
  float glow = toward_sun * toward_sun;
  glow *= glow;
  return mix(frame.zenith.rgb, frame.horizon.rgb, low * low * (0.4 + 0.6 * low)) +
         frame.sun_colour.rgb * glow * (0.025 + 0.05 * low + 0.06 * glow * glow);
}

// Light from the sky, and from sunlit ground, on a surface that sees `open` of them.
vec3 ambient(vec3 normal, float open) {
  vec3 from_sky = 0.4 * frame.zenith.rgb + 0.33 * frame.horizon.rgb + 0.035 * frame.sun_colour.rgb;
  vec3 from_ground = frame.sun_colour.rgb * vec3(0.1, 0.1, 0.06) * (frame.sun.y + 0.3);
  return open * mix(from_ground, from_sky * 1.25, 0.55 + 0.45 * normal.y);
}

vec3 lit(vec3 albedo, vec3 normal, float sunlight, float open) {
  return albedo * (frame.sun_colour.rgb * sunlight * saturate(dot(normal, frame.sun.xyz)) + ambient(normal, open));
}

// The haze in front of a point: its light, and how much of the point it hides. It thins upward.
vec4 haze(vec3 position) {
  vec3 offset = position - frame.eye.xyz;
  float distance = length(offset);
  float thickness = 1.0 / (1.0 + max(0.5 * (position.y + frame.eye.y), 0.0) / 1800.0);
  float hidden = 1.0 - exp(-1.7 * distance * thickness * frame.horizon.w);
  hidden = mix(hidden, 1.0, ease(0.6, 1.0, length(offset.xz) / frame.reach.x));
  vec3 horizon = sky(vec3(offset.x, 0.0, offset.z) / distance);
  return vec4(mix(horizon * vec3(0.5, 0.66, 0.9), horizon, hidden) * hidden, hidden);
}

// A film-like shoulder, and the encoding that `to_linear` undoes.
vec3 to_screen(vec3 light) {
  vec3 x = max(light * frame.sun_colour.w, 0.0) * 1.08;
  vec3 curved = x * (x * 1.3 + 0.56) / (x * (x * 1.24 + 0.85) + 0.62);
  return sqrt(curved);
}

vec3 through(vec4 air, vec3 light) { return to_screen(light * (1.0 - air.a) + air.rgb); }
