// What every shader knows about the frame. Positions are metres from an anchor near the camera.

layout(std140) uniform Frame {
  mat4 view_projection;
  mat4 shadow_matrices[2];  // all the land; what is near
  vec4 eye;                 // w: height above the ground
  vec4 right;               // w: half the picture's width at distance 1
  vec4 up;                  // w: half its height
  vec4 forward;             // w: a pixel's size at distance 1
  vec4 sun;                 // toward it
  vec4 sun_colour;          // w: exposure
  vec4 zenith;              // w: 1 if land or sea reaches the horizon
  vec4 horizon;             // w: haze for each metre
  vec4 map;                 // relief, sea level, half a road's width, number of sheets
  vec4 map_box;             // north-west and south-east corners
  vec4 reach;               // metres from the eye to the last land, and to the last tree
  vec4 settings;            // view mode, level-of-detail range, multisamples, a random number
  vec4 shadow_texels;       // a texel's metres in each map, number of maps, 1 / size
  vec4 sheets[6];           // north-west corner, spacing
  vec4 layer_means[8];      // w: 1 for rock
  vec4 layer_tints[8];      // w: repeats for each metre
  vec4 species[8];          // tint, height
} frame;

const int SHADED = 0, CLAY = 1, HEIGHT = 2, SLOPE = 3, LAYERS = 4, WIREFRAME = 5;
const float TAU = 6.2831853;

uniform sampler2D u_noise;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
vec3 to_linear(vec3 encoded) { return encoded * encoded; }

// smoothstep for edges in either order.
float ease(float from, float to, float x) {
  float t = saturate((x - from) / (to - from));
  return t * t * (3.0 - 2.0 * t);
}

// Four channels about -1 to 1, the last two finer. `size` must divide 8192, the anchor's step.
vec4 noise(vec2 place, float size) { return textureLod(u_noise, place / size, 0.0) * 2.4 - 1.2; }

// The same, filtered for a pixel that covers `footprint` metres.
vec4 noise(vec2 place, float size, float footprint) {
  return textureLod(u_noise, place / size, log2(footprint * 512.0 / size)) * 2.4 - 1.2;
}

// Four numbers from 0 to 1 for a cell.
vec4 random4(ivec2 cell) {
  uint h = uint(cell.x) * 0x8DA6B343u ^ uint(cell.y) * 0xD8163841u;
  h = (h ^ (h >> 15)) * 0x2C1B3C6Du;
  h = (h ^ (h >> 13)) * 0x297A2D39u;
  return vec4((uvec4(h ^ (h >> 16)) >> uvec4(0, 8, 16, 24)) & 255u) / 256.0;
}
