// Cuts a model's cards to their outlines, for shadow maps.
uniform sampler2D u_atlas;

in vec2 v_uv;

void main() {
  if (textureLod(u_atlas, v_uv, 2.0).a < 0.4) discard;
}
