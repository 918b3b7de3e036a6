#include "viewer/render/uniforms.h"

#include "viewer/render/light/sunlight.h"
#include "viewer/render/viewpoints.h"
#include "world/surroundings/surroundings.h"

namespace comarca {
namespace {

constexpr float no_limit = 1e30F;
/// Map widths from the camera to the horizon of a wrapped map.
constexpr double repeated_range = 3;
/// Land and trees fade out at this share of their area's width from its centre, short of its edge.
constexpr float visible_share = 0.425F;

/// A layer texture's repeats per metre, rounded so that both its normal and its macro scale tile
/// `anchor_step` exactly.
float frequency_of(double tile_size) {
  constexpr double macro_scale = 8;  // as in shaders/terrain/ground.glsl
  const double macro_tiles = std::max(std::round(anchor_step / tile_size / macro_scale), 1.0);
  return float(macro_scale * macro_tiles / anchor_step);
}

/// Sets the colours and scales of the ground layers and tree species.
void set_materials(const SceneData& data, FrameUniforms& uniforms) {
  const Recipe& recipe = data.world.region.recipe;
  uniforms.rock_colour = glm::vec3(0.25F);  // grey, unless a layer is rock
  for (std::size_t i = 0; i < recipe.layers.size(); ++i) {
    const LayerLook& look = recipe.layers[i].look;
    const bool rocky = is_rock(look.texture);
    const glm::vec3 tint = to_linear(look.tint);
    uniforms.layers[i] = {data.layers->means[i] * tint, rocky ? 1.0F : 0.0F, tint,
                          frequency_of(look.tile_size)};
    uniforms.variations[i] = float(look.variation);
    uniforms.stretches[i] =
        frequency_of(look.tile_size * data.layers->aspects[i]) / frequency_of(look.tile_size);
    if (rocky) uniforms.rock_colour = uniforms.layers[i].mean_colour;
  }
  for (std::size_t i = 0; i < recipe.trees.species.size(); ++i) {
    const SpeciesLook& look = recipe.trees.species[i].look;
    uniforms.species[i] = {to_linear(look.tint), float(look.height)};
  }
}

/// Sets where the land ends, and whether it ends in haze or in side walls.
void set_extent(const Scene& scene, const Shot& shot, glm::dvec3 anchor, FrameUniforms& uniforms) {
  const World& world = scene.data().world;
  const MapParams& map = world.region.recipe.map;
  uniforms.map_low = world.box().low - on_map(anchor);
  uniforms.map_high = world.box().high - on_map(anchor);
  uniforms.relief = float(map.relief);
  uniforms.sea_level = world.region.terrain->sea_level;
  uniforms.land_range = no_limit;
  if (world.is_streamed) {
    uniforms.land_centre = on_map(uniforms.eye);
    uniforms.land_range = visible_share * float(world.box().size().x);
  } else if (const Period period = shown_period(scene, shot); period.any()) {
    uniforms.period = period.size;
    uniforms.land_centre = on_map(shot.camera.target - anchor);
    uniforms.land_range = float(repeated_range * map.side());
  } else if (shows_surroundings(scene, shot)) {
    const Box all = world.surroundings.back().box();
    uniforms.land_centre = all.centre() - on_map(anchor);
    uniforms.land_range = float(all.size().x / 2);
  } else {
    uniforms.is_slab = 1;
  }
}

void set_weather(const World& world, const ViewSettings& view, glm::dvec3 anchor,
                 FrameUniforms& uniforms) {
  constexpr double least_haze_distance = 3000;  // metres
  constexpr double thickest_mist = 1.0 / 45;    // per metre
  constexpr double cloud_speed = 30;            // metres a second, in the strongest wind
  constexpr double cloud_period = 65536;        // metres; as in shaders/sky/clouds.glsl
  const Recipe& recipe = world.region.recipe;
  // Haze scales with the map, so that a large map is no paler than a small one.
  const double extent = glm::length(recipe.map.size) * (world.is_streamed ? 0.8 : 1);
  uniforms.haze_density = float(square(view.haze) / std::max(0.75 * extent, least_haze_distance));
  // Mist is thickest at dawn, and a little returns at dusk.
  const double damp = smoothstep(10.5, 6.0, view.hour) + 0.15 * smoothstep(17.0, 18.5, view.hour);
  uniforms.mist_density =
      float(thickest_mist * square(view.mist) * (2 * damp + 0.6 * square(view.mist)));
  uniforms.cloud_cover = float(view.clouds);
  // Cloud shadows are weakened on large maps, where they would look like stains.
  uniforms.cloud_shade = float(0.15 + 0.6 * smoothstep(20000.0, 4000.0, recipe.map.side()));
  uniforms.downwind = recipe.climate.downwind();
  uniforms.wind = float(view.wind);
  uniforms.time = float(std::fmod(view.time, motion_period));
  const glm::dvec2 drift = recipe.climate.downwind() * (cloud_speed * view.wind * view.time);
  uniforms.cloud_offset = glm::mod(on_map(anchor) - drift, cloud_period);
}

}  // namespace

bool shows_surroundings(const Scene& scene, const Shot& shot) {
  return !scene.data().surroundings.empty() && shot.view.surroundings == Switch::on &&
         shot.view.mode == ViewMode::shaded;
}

Period shown_period(const Scene& scene, const Shot& shot) {
  return shot.view.surroundings == Switch::on ? scene.data().world.period() : Period();
}

Box drawn_land(const Scene& scene, const Shot& shot) {
  const World& world = scene.data().world;
  return shown_period(scene, shot)
      .grown(world.box(), repeated_range * world.region.recipe.map.side());
}

FrameUniforms frame_uniforms(const Scene& scene, const Shot& shot, const Daylight& daylight,
                             glm::dvec3 anchor) {
  const World& world = scene.data().world;
  const Camera& camera = shot.camera;
  const Budget budget = budget_of(shot.view.quality);
  const double half_height = std::tan(camera.fov / 2);
  FrameUniforms uniforms{};
  uniforms.eye = camera.eye() - anchor;
  uniforms.eye_altitude =
      float(std::max(camera.eye().y - surface_of(world)(on_map(camera.eye())), 0.0));
  // The near plane recedes as the eye rises, which keeps the depth buffer precise.
  constexpr float near_plane_per_altitude = 0.08F;
  constexpr float min_near_plane = 0.3F;  // metres
  constexpr float max_near_plane = 400.0F;
  uniforms.near_plane =
      std::clamp(near_plane_per_altitude * uniforms.eye_altitude, min_near_plane, max_near_plane);
  uniforms.right = camera.right();
  uniforms.half_width = float(half_height * shot.size.x / shot.size.y);
  uniforms.up = camera.up();
  uniforms.half_height = float(half_height);
  uniforms.forward = camera.forward();
  uniforms.view_mode = int(shot.view.mode);
  uniforms.to_sun = sun_direction(shot.view);
  uniforms.exposure = float(shot.view.exposure);
  uniforms.sun_colour = daylight.sun;
  uniforms.cloud_sun_colour = daylight.cloud_sun;
  uniforms.skylight = daylight.skylight;
  uniforms.sunward_light = daylight.sunward;
  uniforms.lod_range = budget.lod_range;
  uniforms.mesh_range = budget.mesh_range;
  // Without the forest rule there is no canopy to paint, so trees are drawn at any distance.
  const bool paints_forests = budget.forest_range > 0 && world.region.recipe.forest.enabled;
  uniforms.billboard_range =
      paints_forests ? budget.forest_range * 0.5F / uniforms.half_height : no_limit;
  uniforms.pixel_share = 1 / float(shot.interleave);
  uniforms.multisamples = multisamples_of(shot);
  set_extent(scene, shot, anchor, uniforms);
  set_weather(world, shot.view, anchor, uniforms);
  set_materials(scene.data(), uniforms);
  return uniforms;
}

LandUniforms land_uniforms(const Scene& scene, const LandTextures& land, const Box& drawn,
                           glm::dvec3 anchor) {
  const World& world = scene.data().world;
  const bool is_repeated = drawn.size() != world.box().size();
  const Box box = is_repeated ? drawn : land.levels().back().shape->lattice.box();
  LandUniforms uniforms{box.low - on_map(anchor),
                        box.high - on_map(anchor),
                        no_limit,
                        int(land.levels().size()),
                        0,
                        0,
                        {}};
  if (&land == &scene.surroundings) {
    uniforms.is_surroundings = 1;
    uniforms.tree_range =
        scene.data().outer_trees->trees.empty() ? 0 : float(planted_reach(world.region.recipe.map));
  } else if (world.is_streamed) {
    const TreeData& trees = *scene.data().trees;
    uniforms.tree_range =
        trees.trees.empty() ? 0 : visible_share * float(trees.area.size().x) * scene.tree_growth();
  } else if (world.effort != Effort::full && scene.data().trees->trees.empty()) {
    uniforms.tree_range = 0;
  } else if (is_repeated) {
    uniforms.tree_range = float(furnished_range(world.region.recipe.map));
  }
  for (int i = 0; i < uniforms.level_count; ++i) {
    const Lattice& lattice = land.levels()[i].shape->lattice;
    uniforms.levels[i] = {lattice.box().low - on_map(anchor), float(lattice.spacing),
                          land.morph_weight(i)};
    if (land.morph_weight(i) > 0) uniforms.is_settling = 1;
  }
  return uniforms;
}

}  // namespace comarca
