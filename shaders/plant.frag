#include "light.glsl"
#include "sprite.glsl"

in vec3 v_sun;
in vec3 v_direct;
in vec3 v_ambient;
flat in vec4 v_haze;
out vec4 o_colour;

void main() {
  float lod = min(sprite_lod(), 6.0);
  vec4 texel = sprite_texel(u_sprite_colours, lod);
  float covered = coverage(texel.a, lod);
  if (covered < (frame.settings.z > 0.0 ? 0.25 : 0.5)) discard;

  vec3 normal = sprite_texel(u_sprite_normals, lod).xyz / texel.a * 2.0 - 1.0;
  float diffuse = saturate(0.75 * dot(normal, v_sun) + 0.3);  // leaves let some light through
  vec3 light = to_linear(texel.rgb / texel.a) * (v_direct * diffuse + v_ambient);
  o_colour = vec4(through(v_haze, light), ease(0.25, 0.7, covered));
}
