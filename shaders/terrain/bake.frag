// Bakes the lit ground of one clipmap level, seen from above, with its forests painted on.
#include "terrain/baked.glsl"
#include "terrain/surface.glsl"
#include "water/water.glsl"

uniform int u_level;

in vec2 v_screen;
out vec4 o_colour;

void main() {
  vec2 size = vec2(textureSize(u_surface, 0).xy);
  vec2 cell = (0.5 + 0.5 * v_screen) * size - 0.5;
  vec2 place = land.levels[u_level].corner + cell * land.levels[u_level].spacing;
  ClipmapCoord coord = on_level(u_level, place);
  vec3 position = vec3(place.x, surface_at(coord), place.y);
  float footprint = 0.7 * dFdx(place.x);
  note_gradients(position);
  Ground ground = ground_at(position, coord, site_on(coord, position.y, footprint), footprint, 1.0);
  float wet = wetness(ground.water_depth, footprint);
  vec3 albedo = mix(ground.albedo, under_water(ground.albedo, ground.water_depth, position.y), wet);
  vec3 light = shade(albedo, mix(ground.normal, UP, wet), ground.sunlight, ground.sky_view).rgb;
  o_colour = encode_baked(light, wet);
}
