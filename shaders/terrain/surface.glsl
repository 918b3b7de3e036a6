// Composes the ground's material: its layers, with fields, forest floor, shore and roads over them.
#include "common/shadow.glsl"
#include "sky/clouds.glsl"
#include "terrain/farmland.glsl"
#include "terrain/road.glsl"

const vec3 BROADLEAF_COLOUR = vec3(0.088, 0.15, 0.036), CONIFER_COLOUR = vec3(0.04, 0.085, 0.034);
const vec3 FOREST_FLOOR_COLOUR = vec3(0.045, 0.056, 0.026), LITTER_COLOUR = vec3(0.1, 0.066, 0.036);
const vec3 MUD_COLOUR = vec3(0.17, 0.145, 0.1);

// The values that the clipmap holds for one position.
struct Site {
  Lighting lighting;
  Weights weights;
  float canopy;
  float water_depth;
  float sunlight;
};

// The inputs for shading one point of the ground.
struct Ground {
  vec3 albedo;
  vec3 normal;
  float sunlight;
  float sky_view;
  float water_depth;
};

Site site_on(ClipmapCoord coord, float height, float footprint) {
  float lod = log2(footprint / coord.spacing);
  return Site(lighting_at(coord, lod), weights_at(coord, lod), cover_at(coord).canopy,
              features_at(coord).water_depth, land_light(coord, height));
}

// The `Site` at a position, blended into the next level's across a level's border.
Site site_at(vec3 position, float footprint) {
  ClipmapCoord coord = locate(position.xz, 1.0);
  Site a = site_on(coord, position.y, footprint);
  float t = coord.level + 1 < land.level_count ? border_depth(coord.level, position.xz) : 0.0;
  if (t == 0.0) return a;
  Site b = site_on(on_level(coord.level + 1, position.xz), position.y, footprint);
  Lighting lighting = Lighting(mix(a.lighting.normal, b.lighting.normal, t),
                               mix(a.lighting.sky_view, b.lighting.sky_view, t), 0.0);
  for (int i = 0; i < WEIGHT_PLANES; ++i)
    a.weights.planes[i] = mix(a.weights.planes[i], b.weights.planes[i], t);
  return Site(lighting, a.weights, mix(a.canopy, b.canopy, t), mix(a.water_depth, b.water_depth, t),
              mix(a.sunlight, b.sunlight, t));
}

// Paints a forest on the ground beyond the range of individual trees: lumpy crowns, and the shadow
// that its edge casts. `strength` runs from 0 to 1.
void paint_forest(inout Ground ground, vec3 position, float canopy, Mottle mottle, float footprint,
                  float strength) {
  const float TREE_HEIGHT = 15.0;  // metres
  vec2 toward_sun = frame.to_sun.xz / max(frame.to_sun.y, 0.3) * TREE_HEIGHT;
  vec4 crowns = noise(position.xz, 512.0, 0.5 * footprint);
  vec4 next_crowns = noise(position.xz + 5.0 * frame.to_sun.xz, 512.0, 0.5 * footprint);
  float ragged = 0.4 * crowns.z + 0.25 * mottle.broad.z;
  float wooded = ease(0.22, 0.42, canopy + ragged * ease(0.0, 0.15, canopy)) * strength;
  float shaded =
      ease(0.2, 0.5, cover_at(locate(position.xz + toward_sun)).canopy + ragged) * strength;

  float upland =
      ease(0.12, 0.36, position.y / frame.relief + 0.2 * mottle.broad.z + 0.15 * crowns.x);
  vec3 colour =
      mix(BROADLEAF_COLOUR, CONIFER_COLOUR, upland) * (1.0 + crowns.w * vec3(0.7, 0.45, 0.3));
  float gaps = ease(-0.45, 0.2, crowns.z);
  float facing_sun = ease(-0.35, 0.3, crowns.z - next_crowns.z);
  ground.albedo = mix(ground.albedo, colour, wooded);
  ground.sunlight *= mix(1.0 - 0.75 * shaded * step(0.01, canopy),
                         (0.2 + 1.15 * facing_sun) * (0.45 + 0.55 * gaps), wooded);
  ground.sky_view *= mix(1.0, 0.55 + 0.6 * gaps, wooded);
}

// The finished ground at a position. `painted` is the strength of painted forests, from 0 to 1.
Ground ground_at(vec3 position, ClipmapCoord coord, Site site, float footprint, float painted) {
  Mottle mottle = mottle_at(position.xz, footprint);
  Material ground =
      ground_material(position, site.lighting.normal, site.weights, mottle.medium, footprint);
  vec3 plain = ground.colour;
  ground.colour = with_patches(plain, mottle);
  ground.bump.xz += 0.3 * mottle.fine.zw * (0.35 + rankness(mottle)) + 0.1 * mottle.medium.zw;
  if (textureLod(u_crops, coord.uv, 0.0).a > 0.0) {
    ground = with_crop(ground, plain, parcel_at(coord), position, site.lighting.normal, footprint,
                       mottle);
  }
  float detail = 0.4 + 1.2 * ground.height;  // keeps the texture visible under litter and mud
  vec3 floor_colour =
      mix(FOREST_FLOOR_COLOUR, LITTER_COLOUR,
          ease(-0.3, 0.3, mottle.fine.y + 0.6 * mottle.fine.w) * ease(1.0, 0.2, footprint));
  ground.colour = mix(ground.colour, floor_colour * detail,
                      0.9 * ease(0.0, 1.0, site.canopy * (1.2 + 0.6 * mottle.fine.x)));

  float depth = site.water_depth + 0.25 * (0.5 - ground.height) + 0.25 * mottle.fine.x;
  float is_soft =
      saturate(6.0 * (ground.colour.g - ground.colour.r) / (ground.colour.g + 0.01) + 0.6);
  vec3 bed = mix(0.7 * ground.colour, MUD_COLOUR * detail * (0.8 + 0.5 * mottle.fine.z), is_soft);
  ground.colour = mix(ground.colour, bed, ease(-0.4, 0.0, depth));

  float road_distance = distance_to_road(features_at(coord), coord);
  Way way = way_at(coord);
  if (road_distance < way.half_width + 2.0 + footprint || way.yard > -2.0) {
    ground = with_road(ground, position.xz, way, road_distance, footprint, mottle.medium);
  }

  float sunlight = site.sunlight * cloud_light(position);
  if (painted < 1.0 || site.canopy < 0.3)
    sunlight *= object_light(position, site.lighting.normal, dither());
  Ground result = Ground(ground.colour, normalize(site.lighting.normal + ground.bump), sunlight,
                         site.lighting.sky_view * (1.0 - 0.3 * site.canopy), site.water_depth);
  if (painted > 0.0) paint_forest(result, position, site.canopy, mottle, footprint, painted);
  return result;
}
