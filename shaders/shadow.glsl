// The shadows of trees and buildings.
#include "frame.glsl"

uniform sampler2DArrayShadow u_object_shadow;

// `lot`, from 0 to 1, turns the taps and hides the border between the maps.
float object_light(vec3 position, vec3 normal, float lot) {
  vec3 near = (frame.shadow_matrices[1] * vec4(position + normal * 1.8 * frame.shadow_texels.y, 1.0)).xyz;
  vec3 wide = (frame.shadow_matrices[0] * vec4(position + normal * 1.2 * frame.shadow_texels.x, 1.0)).xyz;
  vec3 inside = abs(near);
  bool is_near = frame.shadow_texels.z > 1.5 && max(inside.x, max(inside.y, inside.z)) < 0.99 - 0.1 * lot;
  vec3 place = (is_near ? near : wide) * 0.5 + 0.5;
  if (any(greaterThan(abs(place.xy - 0.5), vec2(0.5)))) return 1.0;
  vec4 tap = vec4(place.xy, is_near ? 1.0 : 0.0, place.z - 0.0001);
#if QUALITY == 0
  return texture(u_object_shadow, tap);
#else
  float angle = TAU * lot;
  vec4 arm = vec4(cos(angle), sin(angle), 0.0, 0.0) * frame.shadow_texels.w * (is_near ? 1.2 : 0.5);
  return 0.5 * (texture(u_object_shadow, tap + arm) + texture(u_object_shadow, tap - arm));
#endif
}
