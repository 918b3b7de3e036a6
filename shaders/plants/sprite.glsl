// Samples the sprite arrays. At high quality, it blends a tree's two nearest baked views.
#include "plants/leaves.glsl"

const float SPRITE_TEXELS = 256.0;
const float SPRITE_LOD_BIAS = -0.4, MAX_SPRITE_LOD = 6.0;

uniform sampler2DArray u_sprite_colours;
uniform sampler2DArray u_sprite_normals;

in vec3 v_uv;

float sprite_lod() {
  float texels_per_pixel =
      SPRITE_TEXELS * frame.pixel_share * length(vec2(dFdx(v_uv.y), dFdy(v_uv.y)));
  return clamp(log2(texels_per_pixel) + SPRITE_LOD_BIAS, 0.0, MAX_SPRITE_LOD);
}

vec4 sprite_texel(sampler2DArray sprites, float lod) {
  float view = floor(v_uv.z + 0.001);
#if QUALITY == 0  // in software, filtering takes most of a forest's time
  int level = int(lod + 0.5);
  ivec2 place = ivec2(clamp(v_uv.xy, 0.0, 0.999) * SPRITE_TEXELS) >> level;
  vec4 texel = texelFetch(sprites, ivec3(place, view), level);
#else
  vec4 texel = textureLod(sprites, vec3(v_uv.xy, view), lod);
#endif
#if QUALITY > 1
  vec4 next_view = textureLod(sprites, vec3(v_uv.xy, view + 1.0), lod);
  texel = mix(texel, next_view, ease(0.3, 0.7, v_uv.z - view));
#endif
  return texel;
}
