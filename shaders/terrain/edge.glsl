// Marks the edge of a bounded map with a thin pale line, and slightly dulls the land beyond it.
#include "common/light.glsl"

vec3 with_map_edge(vec3 light, vec3 position, float footprint) {
  if (!land.is_surroundings) return light;
  float off_map = distance(position.xz, clamp(position.xz, frame.map_low, frame.map_high));
  vec3 duller = 0.86 * mix(light, vec3(luminance(light)), 0.2);
  float line = ease(3.0 * footprint, 0.8 * footprint, off_map);
  return duller +
         line * (0.7 * luminance(light) + 0.05 * (frame.skylight + 0.2 * frame.sun_colour));
}
