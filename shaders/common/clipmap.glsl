// Samples the land's clipmap. Each level (`ClipmapLevel` in
// src/viewer/render/scene/clipmap.h) is stored as one layer of each array texture. Levels nest from fine to
// coarse; a bounded map has only one, until the camera comes close.
#include "common/frame.glsl"
#include "common/math.glsl"

uniform sampler2DArray u_surface;
uniform sampler2DArray u_features;
uniform sampler2DArray u_ways;
uniform sampler2DArray u_lighting;
uniform sampler2DArray u_field;
uniform sampler2DArray u_weights_a;
uniform sampler2DArray u_weights_b;
uniform sampler2DArray u_cover;
uniform sampler2DArray u_shift;
uniform sampler2DArray u_land_shadow;

// A map position in the coordinates of one level.
struct ClipmapCoord {
  int level;
  vec2 cell;      // samples from the north-west corner
  vec3 uv;        // for the array textures
  float spacing;  // metres between samples
};

struct Features {
  vec2 to_road;         // metres to the nearest road's centre line
  float road_distance;  // the length of `to_road`, taken before filtering
  float water_depth;    // metres; negative on dry land
};

// A distance that stands for "no road or yard near by".
const float NO_WAY = 1e4;  // metres

// The nearest road or lane, decoded from `Way` in src/populate/settlement/earthworks.h.
struct Way {
  float half_width;  // metres; 0 under a bridge
  float paving;      // 0 for earth, 0.5 for gravel and 1 for cobbles
  float yard;        // metres inside the paved yard in front of houses; negative outside
};

struct Lighting {
  vec3 normal;
  float sky_view;  // sky visibility: the share of the sky that the terrain leaves open
  float valley_depth;  // metres below the mean of the nearby land; negative on a hill
};

// The densities of ground cover and forest canopy, from 0 to 1.
struct Cover {
  float grass, flowers, rocks, canopy;
};

// Each layer's share of the ground.
struct Weights {
  vec4 planes[WEIGHT_PLANES];  // four layers each
};

// How far a place lies into a level's border: 0 in the interior, 1 on the edge, and more beyond.
float border_depth(int level, vec2 place) {
  const float BORDER = 0.08;  // share of the level's width
  vec2 size = land.levels[level].spacing * vec2(textureSize(u_surface, 0).xy - 1);
  place = nearest_copy(place, land.levels[level].corner + 0.5 * size);
  vec2 off_centre = abs((place - land.levels[level].corner) / size - 0.5);
  return max(max(off_centre.x, off_centre.y) - (0.5 - BORDER), 0.0) / BORDER;
}

ClipmapCoord on_level(int level, vec2 place) {
  vec2 size = vec2(textureSize(u_surface, 0).xy);
  float spacing = land.levels[level].spacing;
  place = nearest_copy(place, land.levels[level].corner + 0.5 * spacing * (size - 1.0));
  vec2 cell = clamp((place - land.levels[level].corner) / spacing, vec2(0.0), size - 1.0);
  return ClipmapCoord(level, cell, vec3((cell + 0.5) / size, level), spacing);
}

// The coordinates of `place` on the finest level where its `border_depth` is at most `deepest`, or
// else on the coarsest.
ClipmapCoord locate(vec2 place, float deepest) {
  int level = 0;
  while (level + 1 < land.level_count && border_depth(level, place) > deepest) ++level;
  return on_level(level, place);
}

ClipmapCoord locate(vec2 place) { return locate(place, 0.5); }

// The offset that still remains while a new level morphs from the land that it replaced; see
// `MorphOffset` in src/viewer/render/scene/clipmap.h.
vec4 shift_at(ClipmapCoord coord) {
  if (!land.is_settling) return vec4(0.0);
  return textureLod(u_shift, coord.uv, 0.0) * land.levels[coord.level].unsettled;
}

// The height of the ground or water, interpolated as on the finest mesh, whose cells are split from
// north-west to south-east.
float surface_at(ClipmapCoord coord) {
  ivec2 first = min(ivec2(coord.cell), textureSize(u_surface, 0).xy - 2);
  vec2 inside = coord.cell - vec2(first);
  ivec2 corner = inside.x > inside.y ? ivec2(1, 0) : ivec2(0, 1);
  float a = texelFetch(u_surface, ivec3(first, coord.level), 0).r;
  float b = texelFetch(u_surface, ivec3(first + corner, coord.level), 0).r;
  float c = texelFetch(u_surface, ivec3(first + 1, coord.level), 0).r;
  return a + (b - a) * max(inside.x, inside.y) + (c - b) * min(inside.x, inside.y) +
         shift_at(coord).x;
}

// The surface height at a map position, blended into the next level's across a level's border.
float surface_at(vec2 place) {
  ClipmapCoord coord = locate(place, 1.0);
  float height = surface_at(coord);
  float blend = land.level_count > 1 ? min(border_depth(coord.level, place), 1.0) : 0.0;
  if (blend > 0.0) height = mix(height, surface_at(locate(place, 0.0)), blend);
  return height;
}

Features unpack_features(vec4 texel) {
  const float FEATURE_SPAN = 64.0;  // metres; as in src/viewer/render/scene/clipmap.h
  vec4 metres = (texel * 2.0 - 1.0) * FEATURE_SPAN;
  return Features(metres.xy, metres.z, metres.w);
}

Features features_at(ClipmapCoord coord) {
  return unpack_features(textureLod(u_features, coord.uv, 0.0));
}

// Metres to the nearest road's centre line. The interpolated offset is exact beside a road, but
// also passes through zero midway between two roads. The interpolated distance is less exact, but
// rules those false roads out.
float distance_to_road(Features features, ClipmapCoord coord) {
  return max(length(features.to_road), features.road_distance - 0.55 * coord.spacing);
}

Way way_at(ClipmapCoord coord) {
  const float STEPS_PER_METRE = 32.0;
  vec4 texel = textureLod(u_ways, coord.uv, 0.0);
  float yard = texel.b > 0.0 ? (texel.b - 0.5) * 2.0 * coord.spacing : -NO_WAY;
  return Way(texel.r * 255.0 / STEPS_PER_METRE, texel.g, yard);
}

// Whether the ground is left out: at the mouth of a cave or a tunnel, or in a hole.
bool is_opening(ClipmapCoord coord) { return textureLod(u_ways, coord.uv, 0.0).a < 0.5; }

Lighting lighting_at(ClipmapCoord coord, float lod) {
  const float DEEPEST_VALLEY = 64.0;  // metres
  vec4 texel = textureLod(u_lighting, coord.uv, lod) + vec4(shift_at(coord).yzw, 0.0);
  vec2 tilt = texel.xy * 2.0 - 1.0;
  return Lighting(vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.002)), tilt.y), texel.z,
                  (2.0 * texel.w - 1.0) * DEEPEST_VALLEY);
}

Cover cover_at(ClipmapCoord coord) {
  vec4 texel = textureLod(u_cover, coord.uv, 0.0);
  return Cover(texel.r, texel.g, texel.b, texel.a);
}

Weights weights_at(ClipmapCoord coord, float lod) {
  Weights weights;
  for (int i = 0; i < WEIGHT_PLANES / 2; ++i) {
    vec3 uv = coord.uv + vec3(0.0, 0.0, i * land.level_count);
    weights.planes[2 * i] = textureLod(u_weights_a, uv, lod);
    weights.planes[2 * i + 1] = textureLod(u_weights_b, uv, lod);
  }
  return weights;
}

// The ground's colour without its textures' detail.
vec3 mean_colour(Weights weights) {
  vec3 colour = vec3(0.0);
    for (int i = 0; i < 4 * WEIGHT_PLANES; ++i)
    colour += frame.layers[i].mean_colour * weights.planes[i / 4][i % 4];
  return colour;
}

// The terrain's self-shadowing: the share of the sunlight that reaches a point at `height`.
float land_light(ClipmapCoord coord, float height) {
  vec2 size = vec2(textureSize(u_land_shadow, 0).xy);
  vec2 share = coord.cell / vec2(textureSize(u_surface, 0).xy - 1);
  vec3 uv = vec3((share * (size - 1.0) + 0.5) / size, coord.level);
  float shadow_height = textureLod(u_land_shadow, uv, 0.0).r;
  float penumbra = coord.spacing * (0.35 + frame.to_sun.y);  // metres
  return ease(-1.6 * penumbra, 0.1 * penumbra, height - shift_at(coord).x - shadow_height);
}

// Metres by which a point lies below the nearby land, which sets the density of mist.
float valley_depth_at(ClipmapCoord coord, float height_above_ground) {
  return lighting_at(coord, 0.0).valley_depth - height_above_ground;
}

// Metres from a place to the nearest point of the map.
float distance_off_map(vec2 place) {
  return distance(place, clamp(place, frame.map_low, frame.map_high));
}

// A point's distance as a share of the range of trees: 0 at the eye, and 1 where individual trees
// end. Shadow maps (`from_sun`) ignore the quality level's limit.
float tree_range_share(vec3 position, bool from_sun) {
  float away = land.is_surroundings ? distance_off_map(position.xz) + 1.0
                                    : distance(position.xz, frame.eye.xz);
  float held = away / max(land.tree_range, 1e-3);
  return from_sun ? held : max(held, distance(position, frame.eye) / frame.billboard_range);
}
