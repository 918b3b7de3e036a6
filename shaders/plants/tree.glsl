// The size, sway, tint and lighting that a tree's mesh and billboard share, so that the cross-fade
// between them does not show.
#include "plants/plant.glsl"

const float STAND_PERIOD = 2048.0;  // metres; of the noise that tints whole stands

struct CrownLight {
  float sunlight;
  float sky_view;
  vec4 haze;
};

float height_of(Plant tree) { return frame.species[tree.kind].height * tree.height_scale; }

vec3 tree_sway(Plant tree) { return 0.07 * height_of(tree) * sway(tree.foot, tree.random, 1.3); }

// The cross-fade weight: 1 for a tree drawn as a mesh, and 0 for a billboard. Small trees become
// billboards closer to the eye.
float mesh_share(Plant tree) {
  float range = frame.mesh_range * mix(0.45, 1.0, ease(2.0, 16.0, height_of(tree))) *
                (1.0 - 0.15 * tree.random);
  return range > 0.0 ? ease(range, 0.82 * range, distance(tree.foot, frame.eye)) : 0.0;
}

vec3 tint_of(Plant tree) {
  vec4 stand = noise(tree.foot.xz, STAND_PERIOD);
  float yellowing = fract(tree.random * 173.0) - 0.5 + 0.6 * stand.z;
  float brightness = 0.8 + 0.4 * fract(tree.random * 977.0) + 0.15 * stand.y;
  return frame.species[tree.kind].tint * (1.0 + yellowing * vec3(0.42, 0.14, 0.0)) * brightness;
}

// The light on a tree's crown. In a closed forest the lower branches are shaded, and the canopy is
// lit by the slope of the ground. `lowness` runs from 0 at the tree's top to 1 at its foot.
CrownLight crown_light(Plant tree, float lowness) {
  ClipmapCoord coord = locate(tree.foot.xz);
  Lighting ground = lighting_at(coord, 1.0);
  float canopy = cover_at(coord).canopy;
  float height = height_of(tree);
  vec3 centre = tree.foot + 0.5 * height * UP;
  float slope_light = mix(1.0, saturate(0.3 + 1.4 * dot(ground.normal, frame.to_sun)), canopy);
  float sunlight = land_light(coord, centre.y + 0.2 * height) * cloud_light(centre) * slope_light;
  return CrownLight(sunlight * (1.0 - 0.85 * lowness * canopy),
                    ground.sky_view * (1.0 - 0.5 * lowness * canopy),
                    haze_at(centre, ground.valley_depth - 0.5 * height));
}
