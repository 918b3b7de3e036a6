// Distant ground, from its baked light.
#include "common/clipmap.glsl"
#include "terrain/baked.glsl"
#include "water/water.glsl"

uniform sampler2DArray u_baked;

in vec2 v_uv;
flat in float v_level;
in vec4 v_haze;
in vec4 v_reflection;
out vec4 o_colour;

void main() {
  vec3 uv = WRAPS > 0 ? on_level(int(v_level), v_uv).uv : vec3(v_uv, v_level);
  vec4 baked = decode_baked(texture(u_baked, uv));
  o_colour = through_haze(vec4(reflecting(baked.rgb, baked.a * v_reflection), 0.0), v_haze);
}
