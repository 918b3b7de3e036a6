#include "sheet.glsl"
#include "water.glsl"

in vec3 v_position;
flat in vec3 v_normal;
out vec4 o_colour;

void main() {
  Spot spot = spot_at(v_position.xz);
  float extent = distance(frame.map_box.xy, frame.map_box.zw);
  float surface = surface_at(spot);
  float ground = surface - max(features_at(spot).w, 0.0);
  vec2 place = vec2(v_position.x + v_position.z, v_position.y) / extent;
  float folded = place.y - 0.12 * ground / extent + 0.006 * noise(place * vec2(1.0, 0.2), 4.0).x;
  vec4 beds = noise(vec2(place.x * 0.01, folded), 0.25);
  vec3 colour = mix(vec3(0.1, 0.075, 0.055), vec3(0.27, 0.21, 0.15), saturate(0.5 + 0.7 * beds.x + 0.3 * beds.z));
  colour *= 1.0 + 0.2 * noise(place, 0.125).w;
  colour = mix(vec3(0.05, 0.036, 0.022), colour, ease(0.0005, 0.003, (ground - v_position.y) / extent));
  if (v_position.y > ground) colour = under_water(vec3(0.05), 4.0 + 0.6 * (surface - v_position.y));
  o_colour = vec4(through(haze(v_position), lit(colour, v_normal, 0.7, 1.5)), 1.0);
}
