#include "sprite.glsl"

void main() {
  float lod = min(sprite_lod(), 6.0);
  if (coverage(textureLod(u_sprite_colours, v_uv, lod).a, lod) < 0.5) discard;
}
