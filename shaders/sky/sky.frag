// The sky, with its clouds and the sun's disc.
#include "common/pixel.glsl"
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

// Ray-marches the cloud layer, and returns a premultiplied colour and opacity. A cloud has a flat
// base, and rises in billows as high as its mass allows.
vec4 heaped_clouds(vec3 ray) {
  const int STEPS = QUALITY > 1 ? 16 : 9;
  const float EXTINCTION = 0.011;  // per metre
  float slant = cloud_slant(ray);
  float step_length = slant * CLOUD_DEPTH / float(STEPS);
  vec4 clouds = vec4(0.0);
  for (int i = 0; i < STEPS && clouds.a < 0.98; ++i) {
    float height = (float(i) + dither()) / float(STEPS);
    vec2 place = frame.eye.xz + ray.xz * slant * (CLOUD_BASE + CLOUD_DEPTH * height);
    float mass = cloud_mass(place, 110.0) - thinning(height) - 0.06 * ease(0.12, 0.0, height);
    if (mass < -0.1) continue;
    vec4 billows = billows_at(place, height, 4.0 * slant);
    float density = ease(0.0, 0.09, mass + 0.11 * billows.z + 0.07 * billows.x);
    // Self-shadowing, estimated from one sample of the cloud a short way toward the sun.
    float lift = min(height + 0.45 * frame.to_sun.y, 1.1);
    float shading = cloud_mass(place + 260.0 * frame.to_sun.xz, 128.0) - thinning(lift);
    float sunlight = exp(-8.0 * max(shading + 0.08 * billows.w + 0.07, 0.0)) *
                     (0.45 + 0.55 * ease(0.0, 0.4, height + 0.4 - frame.to_sun.y));
    float opacity = 1.0 - exp(-EXTINCTION * density * step_length);
    clouds += (1.0 - clouds.a) * opacity * vec4(cloud_colour(ray, sunlight, height), 1.0);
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
