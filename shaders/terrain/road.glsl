// Paints roads on the ground: cobbles, gravel or rutted earth, between trodden verges.
#include "terrain/ground.glsl"

const vec3 COBBLE_COLOUR = vec3(0.27, 0.235, 0.18);
const vec3 JOINT_TINT = vec3(0.55, 0.5, 0.42);
const vec3 EARTH_COLOUR = vec3(0.25, 0.195, 0.115);
const vec3 GRAVEL_COLOUR = vec3(0.36, 0.31, 0.225);
const float COBBLES_PER_METRE = 5.0;
const float VERGE_WIDTH = 0.9;  // metres

// Cobblestones, each a Voronoi cell. They fade out when smaller than a pixel. `laid` is the share
// of the stones that are there. The result's height is how much of the pixel they cover.
Material cobbles(vec2 place, float laid, float footprint) {
  Material material = Material(COBBLE_COLOUR, laid, vec3(0.0));
#if QUALITY > 0
  vec2 grid = place * COBBLES_PER_METRE;
  vec2 first_cell = floor(grid - 0.5);
  float nearest = 9.0, second_nearest = 9.0;
  vec2 from_centre = vec2(0.0);
  float tone = 0.0, rank = 0.0;
  for (int i = 0; i < 4; ++i) {
    vec2 cell = first_cell + vec2(i & 1, i >> 1);
    vec4 random = random4(ivec2(cell));
    vec2 offset = grid - (cell + 0.2 + 0.6 * random.xy);
    float gap = length(offset);
    if (gap < nearest) {
      from_centre = offset;
      tone = random.z;
      rank = random.w;
    }
    second_nearest = min(second_nearest, max(nearest, gap));
    nearest = min(nearest, gap);
  }
  float visibility = ease(0.14, 0.03, footprint);
  float on_face = ease(0.02, 0.2, second_nearest - nearest);
  material.colour *= mix(vec3(1.0), mix(JOINT_TINT, vec3(0.85 + 0.5 * tone), on_face), visibility);
  material.bump = vec3(from_centre.x, 0.0, from_centre.y) * 0.6 * visibility;
  material.height = mix(laid, step(rank, laid) * max(on_face, laid), visibility);
#endif
  return material;
}

// Gravel or earth, with two cart ruts. `across` runs from 0 on the centre line to 1 at the edge.
Material unpaved(vec2 place, float gravel, float across, float footprint) {
  vec4 grit = noise(place, 4.0, footprint);
  vec4 patches = noise(place, 64.0, footprint);
  float rut = ease(0.3, 0.05, abs(across - 0.52 + 0.06 * patches.z));
  float stony = saturate(gravel * (0.85 + 0.3 * patches.x) + 0.25 * rut);
  vec3 colour = mix(EARTH_COLOUR, GRAVEL_COLOUR, stony);
  colour *= 1.0 + (0.1 + 0.25 * gravel) * grit.z + 0.12 * patches.w - 0.16 * rut * (1.0 - gravel);
  return Material(colour, 0.5, vec3(grit.z, 0.0, grit.w) * 0.22);
}

// Paints a road or lane over `ground`. `off_centre` is the distance to its centre line, in metres.
Material with_road(Material ground, vec2 place, Way way, float off_centre, float footprint,
                   vec4 medium_noise) {
  float across = off_centre / max(way.half_width, 0.1);
  Material road = unpaved(place, saturate(2.0 * way.paving), across, footprint);
  // A dirt road takes the colour of bare ground, but not that of grass.
  float is_bare = ease(1.05, 0.8, ground.colour.g / (ground.colour.r + 0.001));
  road.colour = mix(road.colour, 1.15 * ground.colour, 0.7 * is_bare * ease(0.5, 0.3, way.paving));
  if (way.paving > 0.52) {
    float gaps = 0.5 * noise(place, 32.0, footprint).z * ease(1.0, 0.85, way.paving);
    float laid = ease(0.55, 0.98, way.paving + gaps) * ease(0.52, 0.6, way.paving);
    Material stones = cobbles(place, laid, footprint);
    float dirt = saturate(0.25 * ease(0.25, 0.0, abs(across - 0.4)) + 0.25 + 0.5 * medium_noise.z);
    stones.colour = mix(stones.colour, EARTH_COLOUR, dirt) * (1.0 + 0.12 * medium_noise.w);
    road.colour = mix(road.colour, stones.colour, stones.height);
    road.bump = mix(road.bump, stones.bump, stones.height);
  }

  float fray = ground.height - 0.5;
  float past_edge = way.half_width > 0.5 ? off_centre - way.half_width : NO_WAY;
  past_edge = min(past_edge, -way.yard) + 0.6 * fray;
  float blur = 0.05 + 0.6 * footprint;
  // A road that is narrower than the pixel fills only a part of it.
  float filled = way.yard > 0.0 ? 1.0 : saturate(3.0 * way.half_width / footprint + 0.1);
  float is_snow = ease(0.45, 0.6, ground.colour.b);
  float verge = 0.7 * filled * (1.0 - is_snow) *
                ease(VERGE_WIDTH * (0.4 + 0.6 * way.paving) + blur, 0.0, past_edge);
  ground.colour = mix(ground.colour, EARTH_COLOUR * (0.6 + 0.7 * ground.height), verge);
  // Grass grows between the ruts of a track.
  float crown = ease(0.3 + blur, 0.12 - blur, across + 0.5 * fray) * ease(0.4, 0.1, way.paving);
  float paved = filled * ease(blur, -blur, past_edge);
  paved *= 1.0 - 0.85 * crown * step(way.yard, 0.0);
  // Snow lies on a road too, but is worn thin in the wheel tracks.
  float worn = ease(0.3, 0.0, abs(across - 0.45) + 0.35 * medium_noise.z + 0.3 * fray);
  paved *= 1.0 - is_snow * (0.8 - 0.55 * worn);
  return Material(mix(ground.colour, road.colour, paved), ground.height,
                  mix(ground.bump, road.bump, paved));
}
