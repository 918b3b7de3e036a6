// Shades the ground. At the lowest quality there is no water pass, so water is painted here.
#include "terrain/surface.glsl"
#include "water/water.glsl"

in vec3 v_position;
in vec4 v_haze;
out vec4 o_colour;

void main() {
  float footprint = pixel_footprint(v_position);
  note_gradients(v_position);
  // Forests are also painted under trees that are smaller than a pixel.
  float painted = max(ease(0.55, 0.9, tree_range_share(v_position, false)), ease(12.0, 30.0, footprint));
  ClipmapCoord coord = locate(v_position.xz);
  if (is_opening(coord)) discard;
  Site site = site_at(v_position, footprint);
  Ground ground = ground_at(v_position, coord, site, footprint, painted);
#if QUALITY == 0
  float wet = wetness(ground.water_depth, footprint);
  vec3 albedo = ground.albedo;
  if (wet > 0.0) {
    float level = surface_at(coord);
    albedo = mix(albedo, under_water(albedo, ground.water_depth, level), wet);
  }
  vec4 light = shade(albedo, mix(ground.normal, UP, wet), ground.sunlight, ground.sky_view);
  if (wet > 0.0) light.rgb = reflecting(light.rgb, wet * calm_reflection(v_position));
#else
  vec4 light = shade(ground.albedo, ground.normal, ground.sunlight, ground.sky_view);
#if GLOSSY
  float roughness = ground_roughness(v_position, site.lighting.normal, site.weights,
                                     mottle_at(v_position.xz, footprint).medium, footprint);
  light.rgb += ground.sunlight * highlight(v_position, ground.normal, roughness);
#endif
#endif
  o_colour = through_haze(light, v_haze);
}
