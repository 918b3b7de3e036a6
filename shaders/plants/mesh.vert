// Places an instance of the mesh of a near tree, a boulder or a fallen trunk.
#include "plants/tree.glsl"

uniform int u_species_count;  // the kinds after these are debris
uniform bool u_is_foliage;
uniform bool u_from_sun;      // set while a shadow map is drawn

layout(location = 0) in vec3 a_position;  // of a plant that is 1 m high
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec3 a_colour;
layout(location = 4) in vec4 a_place;
layout(location = 5) in vec4 a_shape;

out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;
out vec3 v_tint;
out vec2 v_light;  // the shares of sunlight (x) and skylight (y) that arrive
flat out vec4 v_haze;
flat out float v_shown;   // the share of pixels that are drawn, while fading into the billboard
flat out float v_leafy;   // 1 for cards of foliage, 0 for solid things

void place_tree(Plant tree) {
  mat3 axes = axes_of(tree.rotation, UP);
  float height = frame.species[tree.kind].height;
  vec3 local =
      axes * (a_position * vec3(tree.width_scale, tree.height_scale, tree.width_scale) * height);
  float flutter =
      sin(3.2 * frame.time + dot(a_position, vec3(23.0, 17.0, 29.0)) + 50.0 * tree.random);
  v_position = tree.foot + local + tree_sway(tree) * a_position.y * abs(a_position.y) +
               UP * float(u_is_foliage) * flutter * 0.035 * frame.wind * length(local.xz);
  v_normal = axes * a_normal;
  v_tint = tint_of(tree) * a_colour;
  CrownLight light = crown_light(tree, saturate(1.0 - a_position.y));
  v_light = vec2(light.sunlight, light.sky_view);
  v_haze = light.haze;
  v_shown = mesh_share(tree);
}

// Tilts a boulder or log to the slope, and shrinks it away at the end of its range.
void place_debris(Plant piece) {
  const float BOULDER_GREY = 0.24;  // the mean albedo of the boulder's texture
  ClipmapCoord coord = locate(piece.foot.xz);
  Lighting ground = lighting_at(coord, 0.0);
  mat3 axes = axes_of(piece.rotation, ground.normal);
  bool is_boulder = piece.kind == u_species_count;
  float left =
      u_from_sun ? 1.0 : ease(1.0, 0.75, distance(piece.foot, frame.eye) / frame.mesh_range);
  vec3 scale =
      vec3(piece.width_scale, piece.height_scale, piece.width_scale * (0.7 + 0.5 * piece.random));
  v_position = piece.foot + axes * (a_position * scale * left);
  v_normal = axes * normalize(a_normal / scale);
  v_tint = a_colour * (0.75 + 0.4 * fract(97.0 * piece.random)) *
           (is_boulder ? frame.rock_colour / BOULDER_GREY : vec3(1.0));
  v_light = vec2(land_light(coord, piece.foot.y + 0.5) * cloud_light(piece.foot),
                 ground.sky_view * (1.0 - 0.3 * cover_at(coord).canopy));
  v_haze = haze_at(piece.foot, ground.valley_depth);
  v_shown = 1.0;
}

void main() {
  Plant plant = unpack_plant(a_place, a_shape);
  if (land.level_count > 1) plant.foot.y = surface_at(plant.foot.xz);
  v_leafy = float(plant.kind < u_species_count && u_is_foliage);
  if (plant.kind < u_species_count) place_tree(plant); else place_debris(plant);
  v_uv = a_uv;
  gl_Position = frame.view_projection * vec4(v_shown > 0.0 ? v_position : plant.foot, 1.0);
}
