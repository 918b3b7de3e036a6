// Scatters small billboards on a jittered grid. An instance is a square block of cells, each of
// which holds at most one plant.
#include "common/shadow.glsl"
#include "plants/billboard.glsl"
#include "terrain/crops.glsl"
#include "terrain/mottle.glsl"

const int BLOCK_CELLS = 12;  // along each side

// The north-west corner (xy), and the draw range in metres (z).
layout(location = 0) in vec4 a_block;

// A candidate position for a plant, with everything that decides what grows there.
struct Spot {
  vec3 foot;
  ClipmapCoord coord;
  float size, variant;  // random, from 0 to 1
  vec3 chance;          // random, from 0 to 1, to be tested against densities
  float persistence;    // random; varies where plants end, beside roads and with distance
  Cover cover;
  float water_depth;
  float past_road;  // metres beyond the edge of the nearest road or yard
  Parcel parcel;
  Mottle mottle;
};

Spot this_spot(float block_size) {
  ivec2 in_block = ivec2(quad_index() % BLOCK_CELLS, quad_index() / BLOCK_CELLS);
  ivec2 cell = ivec2(round(a_block.xy / block_size)) * BLOCK_CELLS + in_block;
  ivec2 seed = (cell + 6144 * 64) % 6144;  // repeats within the anchor's step
  vec4 random = random4(seed), chance = random4(seed + 9001);
  vec2 place = (vec2(cell) + random.xy) * block_size / float(BLOCK_CELLS);
  ClipmapCoord coord = locate(place);
  Features features = features_at(coord);
  Way way = way_at(coord);
  float past_road = min(distance_to_road(features, coord) - way.half_width, -way.yard);
  return Spot(vec3(place.x, surface_at(coord), place.y), coord, random.z, random.w, chance.xyz,
              chance.w, cover_at(coord), features.water_depth,
              past_road - 0.7 * way.paving * chance.w, parcel_at(coord), mottle_at(place, 0.3));
}

// The tint that makes a grey sprite match the grass around it, or the crop if `follows_crop`.
vec3 turf_dye(Spot spot, bool follows_crop) {
  vec3 turf = with_patches(mean_colour(weights_at(spot.coord, 0.0)), spot.mottle);
  // On grey ground, such as gravel, grass is still the colour of straw.
  turf.b = min(turf.b, 0.5 * turf.g);
  if (follows_crop) turf = growth_colour(spot.parcel, turf);
  return 2.45 * turf * (1.0 + (spot.variant - 0.4) * vec3(0.5, 0.25, 0.2));
}

// Places and lights this vertex of a plant's billboard. `size` is the width and height in metres; a
// height of 0 leaves the cell empty.
void stand_billboard(Spot spot, int sprite, vec2 size, vec3 tint) {
  float range = a_block.z * (0.45 + 0.55 * spot.persistence);
  bool on_land = spot.foot.xz == clamp(spot.foot.xz, land.low, land.high) &&
                (!land.is_surroundings || distance_off_map(spot.foot.xz) > 0.0);
  size *= on_land && size.y > 0.0 ? ease(1.0, 0.75, distance(spot.foot, frame.eye) / range) : 0.0;

  // The billboard leans only part of the way toward an eye above it.
  vec3 facing = normalize((frame.eye - spot.foot) * vec3(1.0, 0.35, 1.0));
  vec3 right = normalize(vec3(facing.z, 0.0, -facing.x) + 1e-4);
  mat3 axes = mat3(spot.variant < 0.5 ? right : -right, cross(facing, right), facing);
  vec2 offset = (quad_corner() * 0.5 * SPRITE_SPAN + vec2(0.0, 0.5)) * size;
  vec3 bend =
      sprite == ROCK ? vec3(0.0) : 0.4 * max(offset.y, 0.0) * sway(spot.foot, spot.size, 2.6);
  gl_Position = frame.view_projection * vec4(spot.foot + axes * vec3(offset, 0.0) + bend, 1.0);
  v_uv = sprite_uv(quad_corner(), float(sprite));
  v_faded = 0.0;

  Lighting ground = lighting_at(spot.coord, 0.0);
  float sunlight = land_light(spot.coord, spot.foot.y + 0.3) * cloud_light(spot.foot) *
                   object_light(spot.foot, ground.normal, spot.variant);
  light_billboard(tint, axes, sunlight, ground.sky_view * (1.0 - 0.2 * spot.cover.canopy));
  v_haze = haze_at(spot.foot, ground.valley_depth);
  // Plants are lit by the ground's slope, so that they are as bright as the turf.
  if (sprite != ROCK) v_to_sun = vec3(0.0, 0.0, 1.4 * dot(ground.normal, frame.to_sun) - 0.35);
}
