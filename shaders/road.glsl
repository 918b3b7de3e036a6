// Cobbles between verges of trodden earth.
#include "ground.glsl"

Material cobbles(vec2 place, float footprint) {
  const vec3 STONE = vec3(0.27, 0.235, 0.18);
  float sharp = ease(0.14, 0.03, footprint);
  Material material = Material(STONE, 0.5, vec3(0.0));
#if QUALITY > 0
  vec2 grid = place * 4.0;
  vec2 first = floor(grid - 0.5);
  vec2 least = vec2(9.0);
  vec3 nearest = vec3(0.0);
  for (int i = 0; i < 4; ++i) {
    vec2 cell = first + vec2(i & 1, i >> 1);
    vec4 random = random4(ivec2(cell));
    vec2 offset = grid - (cell + 0.2 + 0.6 * random.xy);
    float distance = length(offset);
    if (distance < least.x) nearest = vec3(offset, random.z);
    least = vec2(min(least.x, distance), min(least.y, max(least.x, distance)));
  }
  float face = ease(0.02, 0.2, least.y - least.x);
  material.colour *= mix(vec3(1.0), mix(vec3(0.55, 0.5, 0.42), vec3(0.85 + 0.5 * nearest.z), face), sharp);
  material.bump = vec3(nearest.x, 0.0, nearest.y) * 0.6 * sharp;
#endif
  return material;
}

Material with_road(Material ground, vec2 place, float distance, float footprint, vec4 middle) {
  const vec3 EARTH = vec3(0.25, 0.195, 0.115);
  float edge = distance - frame.map.z + 0.6 * (ground.height - 0.5);
  float blur = 0.05 + 0.6 * footprint;
  Material road = cobbles(place, footprint);
  float rut = ease(0.25, 0.0, abs(distance / frame.map.z - 0.4)) * 0.25;
  road.colour = mix(road.colour, EARTH, saturate(rut + 0.3 + 0.5 * middle.z)) * (1.0 + 0.12 * middle.w);
  ground.colour = mix(ground.colour, EARTH * (0.6 + 0.7 * ground.height), 0.7 * ease(0.9 + blur, 0.0, edge));
  float paved = ease(blur, -blur, edge);
  return Material(mix(ground.colour, road.colour, paved), ground.height, mix(ground.bump, road.bump, paved));
}
