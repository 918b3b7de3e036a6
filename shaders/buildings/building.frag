// Procedural masonry, plaster, timber, roofs and paving.
#include "common/shadow.glsl"
#include "sky/clouds.glsl"
#include "terrain/road.glsl"

// These must match `Finish` in src/models/mesh.h.
const int STONE = 0, ROOF = 1, PLAIN = 2, PAVING = 3, RUBBLE = 4, PLASTER = 5, THATCH = 6,
          PLANKS = 7, LOGS = 8, GLASS = 9;
const vec2 STONE_SIZE = vec2(0.8, 0.38), TILE_SIZE = vec2(0.26, 0.2);  // metres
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

// The brightness of roof tiles, each of which shades the one below.
float tiles(vec2 place, float footprint) {
  float overlap = 0.5 - fract(place.y / TILE_SIZE.y);
  float shading = 1.0 + 0.4 * overlap * ease(0.1, 0.03, footprint);
  return courses(place, TILE_SIZE, 0.7 * footprint) * shading;
}

// The colour multiplier of the surface's finish. `place` is the position on the face, in metres.
vec3 pattern(vec2 place, float footprint, vec4 mottle) {
  vec4 grain = noise(place * vec2(1.0, 0.08), 8.0, footprint);
  if (v_finish == STONE) return vec3(courses(place, STONE_SIZE, footprint));
  if (v_finish == ROOF) {
    vec4 lichen = noise(place, 32.0, footprint);
    float overgrown = ease(0.0, 0.8, lichen.x + 0.5 * lichen.z);
    vec3 weathering = mix(vec3(1.0), vec3(0.74, 0.79, 0.7), overgrown);
    return weathering * tiles(place, footprint) * (1.0 + 0.12 * grain.x);
  }
  if (v_finish == PAVING) return cobbles(v_position.xz, 1.0, footprint).colour / COBBLE_COLOUR;
  if (v_finish == RUBBLE) {
    vec2 laid = place + 0.025 * noise(place, 12.0, footprint).zw;  // no stone has a straight edge
    vec3 stones = cobbles(laid * vec2(0.6, 1.6), 1.0, 0.7 * footprint).colour / COBBLE_COLOUR;
    vec4 pitting = noise(place, 6.0, footprint);
    float roughness = 0.16 * pitting.z + 0.12 * pitting.x;
    return mix(vec3(1.0), stones, 0.65) * (0.88 + 0.2 * mottle.w + roughness);
  }
  if (v_finish == PLASTER) {
    vec4 patches = noise(place, 24.0, footprint);
    float worn = ease(0.1, 0.9, patches.x + 0.45 * patches.z + 0.3 * grain.y);
    return mix(vec3(1.0), vec3(0.76, 0.72, 0.64), worn) * (1.0 + 0.05 * patches.w);
  }
  if (v_finish == THATCH) return vec3(1.0 + 0.3 * grain.z + 0.22 * grain.x + 0.12 * mottle.x);
  if (v_finish == PLANKS)
    return vec3(courses(place.yx, vec2(40.0, 0.24), footprint) + 0.15 * grain.z);
  if (v_finish == LOGS) return vec3(courses(place, vec2(40.0, 0.27), footprint));
  return vec3(1.0);
}

void main() {
  float footprint = length(fwidth(v_local)) * 0.5 * frame.pixel_share;
  vec2 place = v_local.xz;
  if (abs(v_normal.y) < 0.97 && v_finish != PAVING) {  // on walls and roofs, courses run level
    float tilt = length(v_normal.xz);
    place = vec2(dot(v_local.xz, vec2(-v_normal.z, v_normal.x)), v_local.y) / tilt;
  }
  vec4 stains = noise(place * vec2(1.0, 0.25), 32.0, footprint);
  vec4 mottle = noise(place, 64.0, footprint);
  ClipmapCoord coord = locate(v_position.xz);
  float above_ground = v_position.y - surface_at(coord);

  vec3 albedo = v_colour * 0.8 * (1.0 + 0.16 * stains.x + 0.14 * mottle.y + 0.1 * mottle.z);
  albedo *= pattern(place, footprint, mottle);
  float damp = ease(v_finish == STONE ? 2.6 : 1.0, -0.4, above_ground + 1.2 * stains.y);
  if (v_finish != PAVING && v_normal.y < 0.9) albedo *= mix(vec3(1.0), MOSS_TINT, damp);

  float sunlight = land_light(coord, v_position.y + 0.5) * cloud_light(v_position);
  sunlight *= object_light(v_position, v_normal, dither());
  float sky_view = mix(1.0, 1.5, ease(0.0, 7.0, above_ground));
  vec4 light = shade(albedo, v_normal, sunlight, sky_view);
  // Light that bounces off the sunlit street and opposite walls warms the shade.
  const vec3 BOUNCE = vec3(0.075, 0.058, 0.036);
  float bounced = land_light(coord, v_position.y + 4.0) * (1.0 - max(v_normal.y, 0.0));
  light.rgb += albedo * BOUNCE * frame.sun_colour * bounced;
  if (v_finish == GLASS) {
    vec3 ray = normalize(v_position - frame.eye);
    float grazing = 1.0 - abs(dot(ray, v_normal));
    light.rgb += sky(reflect(ray, v_normal)) * (0.02 + 0.2 * grazing * grazing * grazing);
  }
  o_colour = through_haze(light, haze_at(v_position, valley_depth_at(coord, above_ground)));
}
