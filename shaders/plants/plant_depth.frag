// Cuts a billboard to its sprite's outline, for shadow maps.
#include "plants/sprite.glsl"

void main() {
  float lod = sprite_lod();
  if (coverage(textureLod(u_sprite_colours, v_uv, lod).a, lod) < 0.5) discard;
}
