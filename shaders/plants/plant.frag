// Shades the billboards of trees and ground cover.
#include "common/light.glsl"
#include "plants/sprite.glsl"

in vec3 v_to_sun;
in vec3 v_direct;
in vec3 v_ambient;
flat in vec4 v_haze;
out vec4 o_colour;

void main() {
  float lod = sprite_lod();
  vec4 texel = sprite_texel(u_sprite_colours, lod);
  float covered = coverage(texel.a, lod);
  float cutoff = frame.multisamples > 0 ? 0.25 : 0.5;  // alpha to coverage softens the edge
  if (covered < cutoff) discard;

  vec3 normal = sprite_texel(u_sprite_normals, lod).xyz / texel.a * 2.0 - 1.0;
  float diffuse = saturate(0.75 * dot(normal, v_to_sun) + 0.3);  // leaves are translucent
  vec3 light = to_linear(texel.rgb / texel.a) * (v_direct * diffuse + v_ambient);
  o_colour = vec4(tone_map(apply_haze(light, v_haze)), ease(0.25, 0.7, covered));
}
