// A cross-section of water, topsoil and strata. Its pattern scales with the map.
#include "common/sheet.glsl"
#include "water/water.glsl"

const vec3 DARK_STRATUM = vec3(0.1, 0.075, 0.055), PALE_STRATUM = vec3(0.27, 0.21, 0.15);
const vec3 TOPSOIL = vec3(0.05, 0.036, 0.022);

in vec3 v_position;
flat in vec3 v_normal;
out vec4 o_colour;

void main() {
  SheetCoord coord = locate(v_position.xz);
  float diagonal = distance(frame.map_low, frame.map_high);
  float surface = surface_at(coord);
  float ground = surface - max(features_at(coord).water_depth, 0.0);
  vec2 place = vec2(v_position.x + v_position.z, v_position.y) / diagonal;
  float folded = place.y - 0.12 * ground / diagonal + 0.006 * noise(place * vec2(1.0, 0.2), 4.0).x;
  vec4 strata = noise(vec2(place.x * 0.01, folded), 0.25);
  vec3 albedo = mix(DARK_STRATUM, PALE_STRATUM, saturate(0.5 + 0.7 * strata.x + 0.3 * strata.z));
  albedo *= 1.0 + 0.2 * noise(place, 0.125).w;
  albedo = mix(TOPSOIL, albedo, ease(0.0005, 0.003, (ground - v_position.y) / diagonal));
  if (v_position.y > ground) albedo = under_water(vec3(0.05), 4.0 + 0.6 * (surface - v_position.y));
  vec3 light = shade(albedo, v_normal, 0.7, 1.5);
  o_colour = vec4(tone_map(apply_haze(light, haze_at(v_position))), 1.0);
}
