// Procedural masonry, roof tiles and paving.
#include "common/light.glsl"
#include "common/shadow.glsl"
#include "terrain/road.glsl"

const int STONE = 0, ROOF = 1, PLAIN = 2, PAVING = 3;  // as `Finish` in src/mesh/mesh.h
const vec2 STONE_SIZE = vec2(1.0, 0.48), TILE_SIZE = vec2(0.4, 0.3);  // metres
const vec3 MOSS_TINT = vec3(0.62, 0.68, 0.52);

in vec3 v_position;
in vec3 v_local;
flat in vec3 v_normal;
flat in vec3 v_colour;
flat in int v_finish;
out vec4 o_colour;

// The brightness of staggered courses of blocks. They fade out when smaller than a pixel.
float courses(vec2 place, vec2 block_size, float footprint) {
  const float JOINT_WIDTH = 0.04;  // metres
  vec2 grid = place / block_size;
  grid.x += 0.5 * floor(grid.y) + 0.3 * random4(ivec2(0, floor(grid.y))).y;
  vec2 to_joint = (0.5 - abs(fract(grid) - 0.5)) * block_size;
  float on_face = ease(0.0, JOINT_WIDTH + footprint, min(to_joint.x, to_joint.y));
  float block_tone = 0.84 + 0.36 * random4(ivec2(floor(grid))).x;
  float courses_per_pixel = footprint / block_size.y;
  float joints = mix(mix(0.62, 1.05, on_face), 0.95, ease(0.1, 0.4, courses_per_pixel));
  return joints * mix(block_tone, 1.0, ease(0.5, 1.5, courses_per_pixel));
}

void main() {
  float footprint = length(fwidth(v_local)) * 0.5;
  vec2 place = v_local.xz;
  if (abs(v_normal.y) < 0.9) {  // on walls and steep roofs, courses run level
    place = vec2(dot(v_local.xz, normalize(vec2(-v_normal.z, v_normal.x))), v_local.y);
  }
  vec4 stains = noise(place * vec2(1.0, 0.25), 32.0, footprint);
  vec4 mottle = noise(place, 64.0, footprint);

  vec3 albedo = v_colour * 0.8 * (1.0 + 0.16 * stains.x + 0.14 * mottle.y + 0.1 * mottle.z);
  if (v_finish == STONE) {
    albedo *= courses(place, STONE_SIZE, footprint);
    albedo *= mix(MOSS_TINT, vec3(1.0), ease(-0.5, 3.0, v_local.y + 2.0 * stains.y));
  } else if (v_finish == ROOF) {
    albedo *= courses(place, TILE_SIZE, footprint);
  } else if (v_finish == PAVING) {
    albedo *= cobbles(v_position.xz, footprint).colour / COBBLE_COLOUR;
  }

  float sunlight = land_light(locate(v_position.xz), v_position.y + 0.5);
  sunlight *= object_light(v_position, v_normal, dither());
  float sky_view = mix(0.75, 1.25, ease(0.0, 12.0, v_local.y));
  vec3 light = shade(albedo, v_normal, sunlight, sky_view);
  o_colour = vec4(tone_map(apply_haze(light, haze_at(v_position))), 1.0);
}
