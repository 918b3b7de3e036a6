// Shades the billboards of trees and ground cover.
#include "plants/sprite.glsl"

in vec3 v_to_sun;
in vec3 v_direct;
in vec3 v_ambient;
flat in vec4 v_haze;
flat in float v_faded;
out vec4 o_colour;

void main() {
  float lod = sprite_lod();
  vec4 texel = sprite_texel(u_sprite_colours, lod);
  float covered = coverage(texel.a, lod);
  if (is_gap(covered) || dither() < v_faded) discard;

  vec3 normal = sprite_texel(u_sprite_normals, lod).xyz / texel.a * 2.0 - 1.0;
  vec3 light = to_linear(texel.rgb / texel.a) *
               (v_direct * leaf_diffuse(normal, v_to_sun) + v_ambient * leaf_ambient(normal.y));
  o_colour = leaf_output(light, v_haze, covered);
}
