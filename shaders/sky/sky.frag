// The sky, with its clouds and the sun's disc.
#include "sky/clouds.glsl"

const vec3 BACKDROP_TINT = vec3(0.16, 0.18, 0.22);
const float SUN_OUTER_COSINE = 0.99985, SUN_INNER_COSINE = 0.99995;  // 1 and 0.6 degrees

in vec2 v_screen;
out vec4 o_colour;

// The `cloud_mass` that a cloud needs to reach `height`, which is a share of the layer's depth.
float thinning(float height) { return height * (0.3 + 0.3 * height); }

// 3D noise, interpolated between shifted slices of the 2D noise.
vec4 billows_at(vec2 place, float height, float footprint) {
  const float SLICES = 6.0;
  const vec2 SLICE_SHIFT = vec2(1130.0, 1710.0);  // metres
  vec2 point = place + frame.cloud_offset + floor(height * SLICES) * SLICE_SHIFT;
  return mix(noise(point, 4096.0, footprint), noise(point + SLICE_SHIFT, 4096.0, footprint),
             ease(0.0, 1.0, fract(height * SLICES)));
}

// The signed depth of a point of the layer in a cloud (x), and the billows that shade it (y).
vec2 cloud_at(vec2 place, float height, float footprint) {
  float mass = cloud_mass(place, max(110.0, 2.0 * footprint)) - thinning(height) - 0.06 * ease(0.12, 0.0, height);
  if (mass < -0.25) return vec2(mass, 0.0);
  vec4 billows = billows_at(place, height, footprint);
  return vec2(mass + 0.11 * billows.z + 0.07 * billows.x, billows.w);
}

// The mean density over a step along which the signed depth runs evenly between two values.
float mean_density(float from, float to) {
  const float SOFTNESS = 0.09;  // the depth at which a cloud is fully dense
  vec2 depths = vec2(from, abs(to - from) < 1e-3 ? from + 1e-3 : to) / SOFTNESS;
  vec2 ramp = clamp(depths, 0.0, 1.0);
  vec2 integrals = 0.5 * ramp * ramp + max(depths - 1.0, 0.0);
  return (integrals.y - integrals.x) / (depths.y - depths.x);
}

// Ray-marches the cloud layer, and returns a premultiplied colour and opacity. A cloud has a flat
// base, and rises in billows as high as its mass allows. Each step is pre-integrated (Engel et al.
// 2001), so few steps need no jitter to hide their bands.
vec4 heaped_clouds(vec3 ray) {
  const float MOST_STEPS = QUALITY > 1 ? 48.0 : 26.0, FEWEST_STEPS = 12.0;
  const float STRIDE = 40.0;       // metres across the sky that a step should cover
  const float EXTINCTION = 0.011;  // per metre
  float slant = cloud_slant(ray);
  vec2 base = frame.eye.xz + ray.xz * slant * CLOUD_BASE, rise = ray.xz * slant * CLOUD_DEPTH;
  float climb = 1.0 / clamp(length(rise) / STRIDE, FEWEST_STEPS, MOST_STEPS);  // of the layer
  float step_length = slant * CLOUD_DEPTH * climb;
  float footprint = max(4.0 * slant, 0.6 * length(rise) * climb);
  vec4 clouds = vec4(0.0);
  vec2 before = cloud_at(base, 0.0, footprint);
  for (float top = climb; top < 1.0 + climb && clouds.a < 0.98; top += climb) {
    vec2 after = cloud_at(base + rise * top, top, footprint);
    float opacity = 1.0 - exp(-EXTINCTION * mean_density(before.x, after.x) * step_length);
    if (opacity > 0.0) {
      // The step is lit where the ray enters the cloud.
      float entry = before.x < 0.0 ? saturate(before.x / (before.x - after.x - 1e-5)) : 0.0;
      float height = top - (1.0 - entry) * climb;
      // Self-shadowing, estimated from one sample of the cloud a short way toward the sun.
      float lift = min(height + 0.45 * frame.to_sun.y, 1.1);
      float shading =
          cloud_mass(base + rise * height + 260.0 * frame.to_sun.xz, 128.0) - thinning(lift);
      float sunlight = exp(-8.0 * max(shading + 0.08 * mix(before.y, after.y, entry) + 0.07, 0.0)) *
                       (0.45 + 0.55 * ease(0.0, 0.4, height + 0.4 - frame.to_sun.y));
      clouds += (1.0 - clouds.a) * opacity * vec4(cloud_colour(ray, sunlight, height), 1.0);
    }
    before = after;
  }
  return clouds * cloud_clarity(ray);
}

void main() {
  vec3 across = frame.right * frame.half_width * v_screen.x;
  vec3 upward = frame.up * frame.half_height * v_screen.y;
  vec3 ray = normalize(frame.forward + across + upward);
  vec3 sun_disc =
      frame.sun_colour * 12.0 * ease(SUN_OUTER_COSINE, SUN_INNER_COSINE, dot(ray, frame.to_sun));
  // The land ends under the true horizon, so the sky is lowered to meet it.
  float to_land_end = 1.2 * frame.land_range + distance(frame.eye.xz, frame.land_centre);
  ray = normalize(ray + UP * max(frame.eye.y - 0.5 * frame.relief, 0.0) / to_land_end);
#if QUALITY == 0
  vec3 colour = clouded_sky(ray, 0.0) + sun_disc;
#else
  vec4 clouds = cloud_clarity(ray) > 0.0 ? heaped_clouds(ray) : vec4(0.0);
  vec3 colour = (sky(ray) + sun_disc) * (1.0 - clouds.a) + clouds.rgb;
#endif
  // A map that is shown as a cut block has a plain backdrop below the horizon.
  if (frame.is_slab)
    colour = mix(colour, luminance(colour) * BACKDROP_TINT, ease(0.03, -0.8, ray.y));
  o_colour = vec4(colour, 0.0);
}
