// One surface for sea, lakes and rivers, so that they meet without a seam.
#include "light.glsl"

const vec3 DEEP_WATER = vec3(0.008, 0.036, 0.062);

vec3 under_water(vec3 bed, float depth) {
  vec3 passed = exp(-depth * vec3(0.5, 0.21, 0.19) - 0.25);
  return bed * passed + mix(vec3(0.022, 0.085, 0.09), DEEP_WATER, ease(2.0, 34.0, depth)) * (1.0 - passed.g);
}

// `bed` is the ground's albedo, and `rapids` how much the water tumbles.
vec3 shade_water(vec3 position, vec3 bed, float depth, float rapids, float sunlight, float footprint, vec4 broad) {
  vec3 to_eye = normalize(frame.eye.xyz - position);
  vec4 swell = noise(position.xz * vec2(1.0, 2.0), 256.0, footprint);
  vec2 tilt = swell.zw * 0.075 * ease(0.0, 6.0, depth);
#if QUALITY > 0
  vec4 ripple = noise(position.zx * vec2(2.0, 1.0) + swell.xy * 2.0, 32.0, footprint);
#else
  vec4 ripple = swell;
#endif
  tilt = (tilt + ripple.zw * 0.07) * (1.0 + 0.6 * broad.x);
  vec3 normal = normalize(vec3(tilt.x, 1.0, tilt.y));

  float surf = ease(0.5, 0.0, depth + 0.3 * swell.z + 0.22 * ripple.w) * ease(0.6, 0.0, position.y - frame.map.y);
  float foam = saturate(0.55 * surf + rapids * (0.45 + 0.7 * ripple.z));
  // Rivers are shallow, but carry silt that hides their beds.
  float murk = ease(0.0, 0.6, position.y - frame.map.y) * min(4.0 * depth, 2.0);
  vec3 body = lit(mix(under_water(bed, depth + murk), vec3(0.72), foam), vec3(0.0, 1.0, 0.0), mix(0.35, 1.0, sunlight), 1.0);

  vec3 mirrored = reflect(-to_eye, normal);
  mirrored.y = abs(mirrored.y) + 0.06;
  float grazing = 1.0 - saturate(dot(normal, to_eye));
  float fresnel = (0.035 + 0.7 * grazing * grazing * grazing * grazing * grazing) * (1.0 - foam);
  // Ripples too small to see still spread the glint.
  float sharpness = mix(900.0, 70.0, ease(0.05, 2.5, footprint));
  float glint = pow(saturate(dot(normal, normalize(to_eye + frame.sun.xyz))), sharpness) * sharpness * 0.02;
  return mix(body, sky(normalize(mirrored)), fresnel) + frame.sun_colour.rgb * sunlight * glint * fresnel;
}
