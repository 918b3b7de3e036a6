// Shades the pool on a ledge, and the streaks of water that fall from it.
#include "common/pixel.glsl"
#include "common/shadow.glsl"
#include "common/clipmap.glsl"
#include "sky/clouds.glsl"
#include "water/water.glsl"

const vec3 POOL_COLOUR = vec3(0.018, 0.05, 0.048), FOAM_COLOUR = vec3(0.8, 0.84, 0.86);
const float FALL_SPEED = 8.0;  // metres a second

in vec3 v_position;
in vec3 v_normal;
in float v_across;  // metres
in vec2 v_look;  // its opacity, and its share of foam
in vec4 v_haze;

out vec4 o_colour;

void main() {
  float footprint = pixel_footprint(v_position);
  vec3 normal = normalize(v_normal);
  float falling = ease(0.95, 0.6, normal.y);
  vec4 streaks = noise(vec2(12.0 * v_across, 0.5 * (v_position.y + FALL_SPEED * frame.time)), 128.0, 4.0 * footprint);
  vec4 eddies = noise(v_position.xz + 0.5 * frame.time, 32.0, footprint) +
                noise(v_position.zx - 0.75 * frame.time, 16.0, footprint);
  float broken = mix(0.5 * eddies.z, 0.7 * streaks.z + 0.5 * streaks.x, falling);
  float foam = ease(0.3, 0.9, v_look.y + 0.7 * broken);

  float sunlight = land_light(locate(v_position.xz), v_position.y) * cloud_light(v_position) *
                   object_light(v_position, UP, dither());
  vec3 still = reflecting(shade(POOL_COLOUR, UP, sunlight, 1.0).rgb, calm_reflection(v_position) * (1.0 + eddies.w) * 0.6);
  // Light scatters through spray, which is nearly as bright from every side.
  vec3 white = shade(FOAM_COLOUR, normalize(normal + frame.to_sun + UP), 0.7 * sunlight, 1.3).rgb;
  float edge = ease(0.0, 0.9, v_look.x + falling * broken - 0.15 * falling);
  o_colour = vec4(through_haze(vec4(mix(still, white * (0.9 + 0.25 * broken), foam), 0.0), v_haze).rgb,
                  edge * mix(0.9, mix(0.25, 0.95, foam), falling));
}
