// The sea around the map. Its bed continues the map's edge and slopes away from it.
#include "common/pixel.glsl"
#include "common/sheet.glsl"
#include "water/water.glsl"

const float BED_SLOPE = 0.08;  // metres of depth per metre from the map

in vec3 v_position;
out vec4 o_colour;

void main() {
  float footprint = pixel_footprint(v_position);
  float off_map = distance(v_position.xz, clamp(v_position.xz, frame.map_low, frame.map_high));
  SheetCoord coord = locate(v_position.xz);
  float depth = features_at(coord).water_depth + BED_SLOPE * off_map;
  Water water = Water(mean_colour(weights_at(coord, 0.0)), depth, 0.0);
  vec4 broad_noise = noise(v_position.xz, BROAD_PERIOD, footprint);
  vec3 light = shade_water(water, v_position, 1.0, footprint, broad_noise);
  o_colour = vec4(tone_map(apply_haze(light, haze_at(v_position))), 1.0);
}
