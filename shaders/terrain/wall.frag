// Shades the map's side walls as a cross-section of water, topsoil and strata. The pattern scales
// with the map.
#include "common/clipmap.glsl"
#include "water/water.glsl"

const int BEDS = 6;
// Shale, red sandstone, limestone, marl, grit and slate.
const vec3 BED_COLOURS[BEDS] =
    vec3[](vec3(0.11, 0.095, 0.085), vec3(0.27, 0.15, 0.09), vec3(0.4, 0.35, 0.27),
           vec3(0.22, 0.18, 0.125), vec3(0.33, 0.25, 0.15), vec3(0.15, 0.15, 0.155));
const vec3 TOPSOIL = vec3(0.05, 0.036, 0.022);
const float BED_THICKNESS = 0.0045;  // of the map's diagonal

in vec3 v_position;
flat in vec3 v_normal;
out vec4 o_colour;

// The colour of the rock strata. `place` is the position along the wall and up it, in map
// diagonals. The beds arch under high ground, and faults break them.
vec3 strata(vec2 place, float uplift, float footprint) {
  float block =
      floor(9.0 * (place.x + 0.45 * place.y) + 0.5 * noise(vec2(place.x, 0.3), 8.0, 0.1).x);
  float throw_height = 1.6 * BED_THICKNESS * random4(ivec2(block, 3)).x;
  float level =
      place.y - 0.4 * uplift + throw_height + 0.02 * noise(vec2(place.x, 0.0), 2.0, 0.03).x;
  float bed = level / BED_THICKNESS + 1.6 * noise(vec2(0.02 * place.x, level), 0.25, 0.002).y;
  vec4 random = random4(ivec2(floor(bed), 7));
  float laminae = noise(vec2(0.03 * place.x, level), 0.0625, footprint).z;
  float parting = ease(0.0, 0.12 + footprint / BED_THICKNESS, fract(bed));
  return BED_COLOURS[int(random.x * float(BEDS))] * (0.75 + 0.25 * parting) *
         (0.85 + 0.3 * random.y + 0.3 * laminae + 0.2 * noise(place, 0.125, footprint).w);
}

void main() {
  ClipmapCoord coord = locate(v_position.xz);
  float diagonal = distance(frame.map_low, frame.map_high);
  float surface = surface_at(coord);
  float ground = surface - max(features_at(coord).water_depth, 0.0);
  vec2 from_corner = v_position.xz - frame.map_low;
  vec2 place = vec2(from_corner.x + from_corner.y, v_position.y) / diagonal;
  float smooth_ground = ground + 0.9 * lighting_at(coord, 0.0).valley_depth;
  vec3 albedo = strata(place, smooth_ground / diagonal, length(fwidth(place)));
  albedo = mix(TOPSOIL, albedo, ease(0.0005, 0.0018, (ground - v_position.y) / diagonal));
  if (v_position.y > ground)
    albedo = under_water(vec3(0.05), 4.0 + 0.6 * (surface - v_position.y), frame.sea_level);
  o_colour =
      through_haze(vec4(shade(albedo, v_normal, 0.7, 2.0).rgb, 0.0), haze_at(v_position, -100.0));
}
