// The outputs and helpers that the billboards' vertex shaders share. plant.frag reads the outputs.
#include "plants/plant.glsl"

const float SPRITE_SPAN = 1.2;  // a sprite's side, in heights of its plant
const int SPRITE_VIEWS = 4;     // views of each species, from the side to overhead
// Layers of the sprite array. The trees' views come last.
const int GRASS = 0, FLOWER = 1, ROCK = 2, TUSSOCK = 3, REED = 4, FERN = 5, FIRST_TREE = 6;

out vec3 v_uv;      // z is the sprite's layer; its fraction blends toward the next view
out vec3 v_to_sun;  // in the sprite's axes
out vec3 v_direct;
out vec3 v_ambient;
flat out vec4 v_haze;
flat out float v_faded;  // the share of pixels that are dithered away in favour of the mesh

// Which quad of its instance this vertex belongs to.
int quad_index() { return gl_VertexID >> 2; }

// This vertex's corner of the quad, from -1 to 1, with y up.
vec2 quad_corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0; }

vec3 sprite_uv(vec2 corner, float sprite) { return vec3(0.5 + corner * vec2(0.5, -0.5), sprite); }

// Sets the lighting outputs. `axes` are the billboard's right, up and facing directions.
void light_billboard(vec3 tint, mat3 axes, float sunlight, float sky_view) {
  v_to_sun = frame.to_sun * axes;
  v_direct = tint * frame.sun_colour * sunlight;
  v_ambient = tint * ambient(0.7 * UP, sky_view);
}
