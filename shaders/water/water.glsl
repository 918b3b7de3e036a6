// Absorption, scattering and reflection by water. One model serves the sea, lakes and rivers, so
// that they meet without a seam.
#include "common/light.glsl"

struct Medium {
  vec3 absorption;  // per metre of depth, down and up again
  vec3 scattering;  // the albedo of water too deep to see through
};

// Fresh water carries silt and peat, and is greener and less clear than the sea.
Medium medium_of(float depth, float level) {
  vec3 sea = mix(vec3(0.014, 0.07, 0.074), vec3(0.005, 0.026, 0.05), ease(2.0, 30.0, depth));
  vec3 fresh = mix(vec3(0.02, 0.042, 0.034), vec3(0.007, 0.028, 0.036), ease(0.5, 6.0, depth));
  float freshness = ease(0.0, 1.0, level - frame.sea_level);
  return Medium(mix(vec3(0.6, 0.24, 0.22), vec3(1.3, 0.95, 1.1), freshness),
                mix(sea, fresh, freshness));
}

// The share of a pixel that water covers.
float wetness(float depth, float footprint) { return ease(-0.01 - 0.04 * footprint, 0.06, depth); }

// The albedo of a bed that is seen through `depth` metres of water, whose surface is at `level`.
vec3 under_water(vec3 bed, float depth, float level) {
  Medium medium = medium_of(depth, level);
  vec3 transmittance = exp(-max(depth, 0.0) * medium.absorption);
  return mix(medium.scattering, bed, transmittance);
}

// The Fresnel reflectance, after Schlick. It is kept well under 1 at grazing angles, as waves do.
float fresnel(float cosine) {
  float grazing = 1.0 - saturate(cosine);
  return 0.04 + 0.8 * grazing * grazing * grazing * grazing * (0.25 + 0.75 * grazing);
}

// The sky's reflection in flat water, premultiplied by the reflectance, which is in alpha.
vec4 calm_reflection(vec3 position) {
  vec3 ray = normalize(position - frame.eye);
  return vec4(sky(vec3(ray.x, abs(ray.y) + 0.08, ray.z)), 1.0) * fresnel(abs(ray.y) + 0.08);
}

vec3 reflecting(vec3 light, vec4 reflection) {
  return light * (1.0 - reflection.a) + reflection.rgb;
}
