// Marks the edge of a bounded map with a thin pale line.
#include "common/clipmap.glsl"
#include "common/light.glsl"

vec3 with_map_edge(vec3 light, vec3 position, float footprint) {
  if (!land.is_surroundings) return light;
  float line = ease(3.0 * footprint, 0.8 * footprint, distance_off_map(position.xz));
  vec3 pale = 1.4 * light + 0.2 * (frame.skylight + 0.2 * frame.sun_colour);
  return mix(light, pale, line);
}
