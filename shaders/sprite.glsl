// Reads a premultiplied sprite, so that no distance gives it a dark fringe.
#include "frame.glsl"

uniform sampler2DArray u_sprite_colours;
uniform sampler2DArray u_sprite_normals;

in vec3 v_uv;

float sprite_lod() { return max(log2(256.0 * length(vec2(dFdx(v_uv.y), dFdy(v_uv.y)))) - 0.4, 0.0); }

vec4 sprite_texel(sampler2DArray sprites, float lod) {
  float view = floor(v_uv.z + 0.001);
  vec4 texel = textureLod(sprites, vec3(v_uv.xy, view), lod);
#if QUALITY > 1
  texel = mix(texel, textureLod(sprites, vec3(v_uv.xy, view + 1.0), lod), ease(0.3, 0.7, v_uv.z - view));
#endif
  return texel;
}

// Averaging thins out leaves; this gives them back what they lose.
float coverage(float alpha, float lod) { return alpha * (1.0 + 0.16 * lod); }
