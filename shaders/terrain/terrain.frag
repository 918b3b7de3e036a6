// The finished ground: its layers, then fields, forest, shore, road and water over them.
#include "common/shadow.glsl"
#include "terrain/farmland.glsl"
#include "terrain/road.glsl"
#include "water/water.glsl"

const vec3 CANOPY_COLOUR = vec3(0.055, 0.098, 0.034);
const vec3 FOREST_FLOOR_COLOUR = vec3(0.04, 0.056, 0.024);
const vec3 MUD_COLOUR = vec3(0.2, 0.17, 0.12);

in vec3 v_position;
in vec4 v_haze;
out vec4 o_colour;

// How much the water tumbles. The mesh follows the water's surface, so a stream's fall shows in
// the triangle's own normal.
float rapids_at(vec3 face_normal, Features features, float footprint) {
  float steep = ease(0.99, 0.9, abs(face_normal.y));
  float shallow = ease(0.2, 0.6, features.water_depth) * ease(3.0, 1.5, features.water_depth);
  float close_up = ease(2.0, 0.5, footprint);
  float clear_of_bridges = ease(12.0, 24.0, features.road_distance);  // abutments tilt the mesh too
  return 0.6 * steep * shallow * close_up * clear_of_bridges;
}

void main() {
  float footprint = pixel_footprint(v_position);
  SheetCoord coord = locate(v_position.xz, dither());
  float lod = log2(footprint / coord.spacing);
  vec4 broad_noise = noise(v_position.xz, BROAD_PERIOD, footprint);
  vec4 medium_noise = noise(v_position.xz, MEDIUM_PERIOD, footprint);
  Lighting lighting = lighting_at(coord, lod);
  Features features = features_at(coord);
  Weights weights = weights_at(coord, lod);
  float canopy = cover_at(coord).canopy;

  Material ground = ground_material(v_position, lighting.normal, weights, medium_noise, footprint);
  ground.colour = with_patches(ground.colour, broad_noise, medium_noise);
  if (textureLod(u_crops, coord.uv, 0.0).a > 0.0) {
    ground = with_crop(ground, parcel_at(coord), v_position, footprint, medium_noise);
  }
  float detail = 0.4 + 1.2 * ground.height;  // keeps the texture visible under litter and mud
  float litter = canopy * mix(0.6, 0.9, ease(0.2, 2.0, footprint));
  ground.colour = mix(ground.colour, FOREST_FLOOR_COLOUR * detail, litter);

  // Beyond the last trees, forests are painted on the ground.
  float crowns = canopy * ease(0.55, 0.9, distance(v_position.xz, frame.eye.xz) / frame.tree_range);
  vec3 crown_tint = 1.0 + 0.7 * medium_noise.z + 0.5 * medium_noise.w + 0.35 * broad_noise.zzw;
  ground.colour = mix(ground.colour, CANOPY_COLOUR * crown_tint, crowns);
  ground.bump += crowns * 0.5 * vec3(medium_noise.w, 0.0, medium_noise.z);

  float depth = features.water_depth + 0.25 * (0.5 - ground.height);
  vec3 wet_colour = mix(ground.colour, MUD_COLOUR * detail, 0.55) * 0.8;
  ground.colour = mix(ground.colour, wet_colour, ease(-0.7, -0.05, depth));

  float road_distance = distance_to_road(features, coord);
  Way way = way_at(coord);
  if (road_distance < way.half_width + 2.0 + footprint || way.yard > -2.0) {
    ground = with_road(ground, v_position.xz, way, road_distance, footprint, medium_noise);
  }

  float sunlight = land_light(coord, v_position.y);
  sunlight *= object_light(v_position, lighting.normal, dither());
  float sky_view = lighting.sky_view * (1.0 - 0.3 * canopy);
  vec3 light = shade(ground.colour, normalize(lighting.normal + ground.bump), sunlight, sky_view);

  // Derivatives are undefined inside a branch, so this one is taken first.
  vec3 face_normal = normalize(cross(dFdx(v_position), dFdy(v_position)));
  if (depth > -0.3) {
    float rapids = rapids_at(face_normal, features, footprint);
    Water water = Water(ground.colour, max(depth, 0.0), rapids);
    vec3 water_light = shade_water(water, v_position, sunlight, footprint, broad_noise);
    light = mix(light, water_light, ease(-0.02 - 0.05 * footprint, 0.1, depth));
  }
  o_colour = vec4(tone_map(apply_haze(light, v_haze)), 1.0);
}
