// What the vertex shaders of trees and ground cover hand to plant.frag.
#include "light.glsl"
#include "sheet.glsl"

const float SPRITE_SPAN = 1.2;
const int SPRITE_VIEWS = 4;
const int COVER_SPRITES = 3;

out vec3 v_uv;  // z: the sprite; its fraction blends toward the next view
out vec3 v_sun;  // its direction in the sprite's frame
out vec3 v_direct;
out vec3 v_ambient;
flat out vec4 v_haze;

// -1 to 1, with y up.
vec2 quad_corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0; }

void light_plant(vec3 tint, mat3 axes, float sunlight, float open, vec3 position) {
  v_sun = frame.sun.xyz * axes;
  v_direct = tint * frame.sun_colour.rgb * sunlight;
  v_ambient = tint * ambient(vec3(0.0, 0.7, 0.0), open);
  v_haze = haze(position);
}
