// Noise that varies the ground's colour. The terrain and the plants on it share it, so that they
// match.
#include "common/math.glsl"

// Noise with features of about 500, 60 and 8 m in x and y, and a quarter of that in z and w.
struct Mottle {
  vec4 broad, medium, fine;
};

Mottle mottle_at(vec2 place, float footprint) {
  // A rotation of whole numbers, so that the period still divides the anchor's step.
  const mat2 TURN = mat2(1.0, 1.0, -1.0, 1.0);
  vec4 medium = noise(place, 512.0, footprint);
#if QUALITY > 0
  vec4 fine = noise(TURN * place + 3.0 * medium.zw, 64.0, 1.4 * footprint);
#else
  vec4 fine = 0.5 * medium.wzwz;
#endif
  return Mottle(noise(place, 4096.0, footprint), medium, fine);
}

// The length of the grass: 0 where it is grazed short, and 1 where it grows in tall tussocks.
float rankness(Mottle mottle) {
  return ease(
      0.02, 0.36,
      mottle.medium.w + 0.5 * mottle.broad.w + 0.55 * mottle.fine.x - 0.3 * mottle.medium.y);
}

// Varies a colour's brightness, and gives green ground patches of straw, clover and long grass.
vec3 with_patches(vec3 colour, Mottle mottle) {
  vec4 broad = mottle.broad, medium = mottle.medium, fine = mottle.fine;
  float greenness = saturate(4.0 * (colour.g - colour.b) / (colour.g + 0.01) - 1.0);
  greenness *= ease(1.25, 1.05, colour.r / (colour.g + 0.001));
  float dryness = 0.6 * broad.x + 0.45 * medium.y + 0.25 * broad.z + 0.3 * fine.y;
  float straw = ease(0.1, 0.75, dryness + 0.35 * fine.z);
  vec3 shift = vec3(0.0, -0.07, 0.1) + dryness * vec3(0.32, 0.08, 0.1) +
               straw * vec3(0.4, 0.14, 0.55) - rankness(mottle) * vec3(0.26, 0.24, 0.14) +
               fine.w * vec3(0.3, 0.26, 0.2);
  float brightness = 1.0 + 0.11 * broad.y + 0.1 * medium.x + 0.08 * medium.z + 0.07 * fine.z;
  return colour * (1.0 + greenness * shift) * brightness;
}
