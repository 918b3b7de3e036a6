#include "road.glsl"
#include "shadow.glsl"
#include "water.glsl"

in vec3 v_position;
in vec4 v_haze;
out vec4 o_colour;

void main() {
  const vec3 CANOPY = vec3(0.055, 0.098, 0.034);
  const vec3 FOREST_FLOOR = vec3(0.04, 0.056, 0.024);
  vec2 reach = vec2(length(dFdx(v_position)), length(dFdy(v_position)));
  float footprint = mix(min(reach.x, reach.y), max(reach.x, reach.y), 0.2);
  Spot spot = spot_at(v_position.xz, dither());
  float lod = log2(footprint / spot.spacing);
  vec4 broad = noise(v_position.xz, 4096.0, footprint);
  vec4 middle = noise(v_position.xz, 512.0, footprint);

  vec4 lighting = lighting_at(spot, lod);
  vec4 features = features_at(spot);
  float canopy = textureLod(u_cover, spot.uv, 0.0).a;
  Material ground = ground_material(v_position, lighting.xyz, textureLod(u_weights_a, spot.uv, lod),
                                    textureLod(u_weights_b, spot.uv, lod), middle, footprint);
  ground.colour = patchiness(ground.colour, broad, middle);
  ground.colour = mix(ground.colour, FOREST_FLOOR * (0.4 + 1.2 * ground.height), canopy * mix(0.6, 0.9, ease(0.2, 2.0, footprint)));

  // Where the trees end, the ground wears their crowns.
  float crowns = canopy * ease(0.55, 0.9, distance(v_position.xz, frame.eye.xz) / frame.reach.y);
  ground.colour = mix(ground.colour, CANOPY * (1.0 + 0.7 * middle.z + 0.5 * middle.w + 0.35 * broad.zzw), crowns);
  ground.bump += crowns * 0.5 * vec3(middle.w, 0.0, middle.z);
  float depth = features.w + 0.25 * (0.5 - ground.height);
  float shore = ease(-0.7, -0.05, depth);
  ground.colour = mix(ground.colour, mix(ground.colour, vec3(0.2, 0.17, 0.12) * (0.4 + 1.2 * ground.height), 0.55) * 0.8, shore);
  float road = road_distance(features, spot);
  if (road < frame.map.z + 2.0 + footprint) {
    ground = with_road(ground, v_position.xz, road + 9.0 * ease(-0.5, 0.0, features.w), footprint, middle);
  }

  float sunlight = land_light(spot, v_position.y) * object_light(v_position, lighting.xyz, dither());
  vec3 colour = lit(ground.colour, normalize(lighting.xyz + ground.bump), sunlight, lighting.w * (1.0 - 0.3 * canopy));

  // The mesh follows the water's surface, so a stream's fall shows in the triangle's own slope.
  vec3 face = normalize(cross(dFdx(v_position), dFdy(v_position)));
  if (depth > -0.3) {
    float rapids = ease(0.99, 0.9, abs(face.y)) * ease(0.2, 0.6, features.w) * ease(3.0, 1.5, features.w) * ease(2.0, 0.5, footprint);
    rapids *= ease(12.0, 24.0, features.z);  // beside a bridge, it is the abutment that tilts the mesh
    vec3 water = shade_water(v_position, ground.colour, max(depth, 0.0), 0.6 * rapids, sunlight, footprint, broad);
    colour = mix(colour, water, ease(-0.02 - 0.05 * footprint, 0.1, depth));
  }
  o_colour = vec4(through(v_haze, colour), 1.0);
}
