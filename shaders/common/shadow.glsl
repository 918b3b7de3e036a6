// Samples the shadow maps of trees and buildings.
#include "common/frame.glsl"
#include "common/math.glsl"

uniform sampler2DArrayShadow u_object_shadow;

// A point in a shadow map's clip space, moved `bias` texels along its normal against shadow acne.
vec3 shadow_clip(int map, vec3 position, vec3 normal, float bias) {
  vec3 lifted = position + normal * bias * frame.shadow_texel_sizes[map];
  return (frame.shadow_matrices[map] * vec4(lifted, 1.0)).xyz;
}

// The share of the sunlight that trees and buildings let through, with percentage-closer filtering.
// `random`, from 0 to 1, rotates the filter's taps and dithers the border between the two maps.
float object_light(vec3 position, vec3 normal, float random) {
  const float DEPTH_BIAS = 0.0001;
  vec3 near = shadow_clip(NEAR_SHADOW, position, normal, 1.8);
  position.xz = nearest_copy(position.xz, 0.5 * (frame.map_low + frame.map_high));
  vec3 wide = shadow_clip(WIDE_SHADOW, position, normal, 1.2);
  float off_centre = max(abs(near.x), max(abs(near.y), abs(near.z)));
  bool is_near = frame.shadow_map_count > 1 && off_centre < 0.99 - 0.1 * random;
  vec3 uv_depth = (is_near ? near : wide) * 0.5 + 0.5;
  if (any(greaterThan(abs(uv_depth.xy - 0.5), vec2(0.5)))) return 1.0;
  vec4 tap = vec4(uv_depth.xy, is_near ? NEAR_SHADOW : WIDE_SHADOW, uv_depth.z - DEPTH_BIAS);
#if QUALITY == 0
  return texture(u_object_shadow, tap);
#else
  float angle = TAU * random;
  float radius = is_near ? 1.2 : 0.5;  // texels
  vec4 offset = vec4(cos(angle), sin(angle), 0.0, 0.0) * frame.shadow_texel_uv * radius;
  return 0.5 * (texture(u_object_shadow, tap + offset) + texture(u_object_shadow, tap - offset));
#endif
}
