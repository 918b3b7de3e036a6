// One shading model for sea, lakes and rivers, so that they meet without a seam.
#include "common/light.glsl"

const vec3 SHALLOW_WATER = vec3(0.022, 0.085, 0.09), DEEP_WATER = vec3(0.008, 0.036, 0.062);
const vec3 ABSORPTION = vec3(0.5, 0.21, 0.19);  // per metre of depth
const vec3 FOAM_COLOUR = vec3(0.72);
const float SWELL_PERIOD = 256.0, RIPPLE_PERIOD = 32.0;  // metres

struct Water {
  vec3 bed;      // the albedo of the ground under it
  float depth;   // metres
  float rapids;  // 0 for calm water, up to 1 for white water
};

// The albedo of a bed seen through `depth` metres of water.
vec3 under_water(vec3 bed, float depth) {
  vec3 transmittance = exp(-depth * ABSORPTION - 0.25);
  vec3 scattered = mix(SHALLOW_WATER, DEEP_WATER, ease(2.0, 34.0, depth));
  return bed * transmittance + scattered * (1.0 - transmittance.g);
}

vec3 shade_water(Water water, vec3 position, float sunlight, float footprint, vec4 broad_noise) {
  vec4 swell = noise(position.xz * vec2(1.0, 2.0), SWELL_PERIOD, footprint);
#if QUALITY > 0
  vec4 ripple = noise(position.zx * vec2(2.0, 1.0) + swell.xy * 2.0, RIPPLE_PERIOD, footprint);
#else
  vec4 ripple = swell;
#endif
  vec2 tilt = swell.zw * 0.075 * ease(0.0, 6.0, water.depth) + ripple.zw * 0.07;
  tilt *= 1.0 + 0.6 * broad_noise.x;
  vec3 normal = normalize(vec3(tilt.x, 1.0, tilt.y));

  float above_sea = position.y - frame.sea_level;
  float shallows = ease(0.5, 0.0, water.depth + 0.3 * swell.z + 0.22 * ripple.w);
  float surf = shallows * ease(0.6, 0.0, above_sea);
  float foam = saturate(0.55 * surf + water.rapids * (0.45 + 0.7 * ripple.z));
  // Rivers are shallow, but carry silt that hides their beds as extra depth would.
  float silt_depth = ease(0.0, 0.6, above_sea) * min(4.0 * water.depth, 2.0);
  vec3 albedo = mix(under_water(water.bed, water.depth + silt_depth), FOAM_COLOUR, foam);
  vec3 diffuse = shade(albedo, UP, mix(0.35, 1.0, sunlight), 1.0);

  vec3 to_eye = normalize(frame.eye - position);
  vec3 reflected = reflect(-to_eye, normal);
  reflected.y = abs(reflected.y) + 0.06;
  float grazing = 1.0 - saturate(dot(normal, to_eye));
  float fresnel = (0.035 + 0.7 * grazing * grazing * grazing * grazing * grazing) * (1.0 - foam);
  // Ripples too small to see still spread the sun's glint.
  float shininess = mix(900.0, 70.0, ease(0.05, 2.5, footprint));
  vec3 halfway = normalize(to_eye + frame.to_sun);
  float glint = pow(saturate(dot(normal, halfway)), shininess) * shininess * 0.02;
  vec3 specular = frame.sun_colour * sunlight * glint * fresnel;
  return mix(diffuse, sky(normalize(reflected)), fresnel) + specular;
}
