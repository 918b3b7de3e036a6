// Cobbles between verges of trodden earth.
#include "terrain/ground.glsl"

const vec3 COBBLE_COLOUR = vec3(0.27, 0.235, 0.18);
const vec3 JOINT_TINT = vec3(0.55, 0.5, 0.42);
const vec3 EARTH_COLOUR = vec3(0.25, 0.195, 0.115);
const float COBBLES_PER_METRE = 4.0;
const float VERGE_WIDTH = 0.9;  // metres

// Each stone is a Voronoi cell. They fade out when smaller than a pixel.
Material cobbles(vec2 place, float footprint) {
  Material material = Material(COBBLE_COLOUR, 0.5, vec3(0.0));
#if QUALITY > 0
  vec2 grid = place * COBBLES_PER_METRE;
  vec2 first_cell = floor(grid - 0.5);
  float nearest = 9.0, second_nearest = 9.0;
  vec2 from_centre = vec2(0.0);
  float tone = 0.0;
  for (int i = 0; i < 4; ++i) {
    vec2 cell = first_cell + vec2(i & 1, i >> 1);
    vec4 random = random4(ivec2(cell));
    vec2 offset = grid - (cell + 0.2 + 0.6 * random.xy);
    float gap = length(offset);
    if (gap < nearest) {
      from_centre = offset;
      tone = random.z;
    }
    second_nearest = min(second_nearest, max(nearest, gap));
    nearest = min(nearest, gap);
  }
  float visibility = ease(0.14, 0.03, footprint);
  float on_face = ease(0.02, 0.2, second_nearest - nearest);
  material.colour *= mix(vec3(1.0), mix(JOINT_TINT, vec3(0.85 + 0.5 * tone), on_face), visibility);
  material.bump = vec3(from_centre.x, 0.0, from_centre.y) * 0.6 * visibility;
#endif
  return material;
}

// Lays a road over the ground. `off_centre` is the metres to its centre line.
Material with_road(Material ground, vec2 place, float off_centre, float footprint,
                   vec4 medium_noise) {
  Material road = cobbles(place, footprint);
  float rut = ease(0.25, 0.0, abs(off_centre / frame.road_half_width - 0.4)) * 0.25;
  float dirt = saturate(rut + 0.3 + 0.5 * medium_noise.z);
  road.colour = mix(road.colour, EARTH_COLOUR, dirt) * (1.0 + 0.12 * medium_noise.w);

  float past_edge = off_centre - frame.road_half_width + 0.6 * (ground.height - 0.5);
  float blur = 0.05 + 0.6 * footprint;
  float verge = 0.7 * ease(VERGE_WIDTH + blur, 0.0, past_edge);
  ground.colour = mix(ground.colour, EARTH_COLOUR * (0.6 + 0.7 * ground.height), verge);
  float paved = ease(blur, -blur, past_edge);
  return Material(mix(ground.colour, road.colour, paved), ground.height,
                  mix(ground.bump, road.bump, paved));
}
