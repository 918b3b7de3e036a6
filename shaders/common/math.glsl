// Small helpers, noise and hashing.

const float TAU = 6.2831853;
const vec3 UP = vec3(0.0, 1.0, 0.0);
const float NOISE_TEXELS = 512.0;

uniform sampler2D u_noise;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float luminance(vec3 light) { return dot(light, vec3(0.25, 0.65, 0.1)); }
// Decodes a display colour, approximating sRGB with a gamma of 2.
vec3 to_linear(vec3 encoded) { return encoded * encoded; }

// Like smoothstep, but the edges may come in either order.
float ease(float from, float to, float x) {
  float t = saturate((x - from) / (to - from));
  return t * t * (3.0 - 2.0 * t);
}

// Four independent channels of tiling noise, from about -1 to 1; z and w are finer than x and y.
// `period`, in metres, must divide the anchor's step of 8192, or the pattern jumps when the anchor
// moves.
vec4 noise(vec2 place, float period) {
  return textureLod(u_noise, place / period, 0.0) * 2.4 - 1.2;
}

// Tiling noise, mipmapped for a pixel that covers `footprint` metres.
vec4 noise(vec2 place, float period, float footprint) {
  return textureLod(u_noise, place / period, log2(footprint * NOISE_TEXELS / period)) * 2.4 - 1.2;
}

// Hashes a cell to four numbers from 0 to 1.
vec4 random4(ivec2 cell) {
  uint h = uint(cell.x) * 0x8DA6B343u ^ uint(cell.y) * 0xD8163841u;
  h = (h ^ (h >> 15)) * 0x2C1B3C6Du;
  h = (h ^ (h >> 13)) * 0x297A2D39u;
  return vec4((uvec4(h ^ (h >> 16)) >> uvec4(0, 8, 16, 24)) & 255u) / 256.0;
}
