#include "render/renderer.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "render/building_pass.h"
#include "render/sunlight.h"
#include "render/viewpoints.h"

namespace comarca {
namespace {

constexpr float near_shadow_radius = 230;                    // metres
constexpr float near_shadow_range = 8 * near_shadow_radius;  // from the eye; no near map beyond
constexpr float unlimited = 1e30F;

glm::mat4 view_projection_of(const Shot& shot, glm::vec3 eye, float altitude, glm::vec2 jitter) {
  const Camera& camera = shot.camera;
  const glm::vec2 size = shot.size;
  const float near = std::clamp(0.08F * altitude, 0.3F, 400.0F);
  return glm::translate(glm::mat4(1), glm::vec3(2.0F * jitter / size, 0)) *
         glm::tweakedInfinitePerspective(float(camera.fov), size.x / size.y, near, 1e-6F) *
         glm::lookAt(glm::vec3(0), glm::vec3(camera.forward()), glm::vec3(camera.up())) *
         glm::translate(glm::mat4(1), -eye);
}

/// An orthographic view from the sun that contains the box from `low` to `high`.
glm::mat4 sun_view(glm::vec3 sun, glm::vec3 low, glm::vec3 high) {
  const glm::mat4 view = glm::lookAt(glm::vec3(0), -sun, glm::vec3(0, 1, 0));
  glm::vec3 least(unlimited);
  glm::vec3 most(-unlimited);
  for (int i = 0; i < 8; ++i) {
    const glm::vec3 corner =
        view * glm::vec4(glm::mix(low, high, glm::vec3(i % 2, i / 2 % 2, i / 4)), 1);
    least = glm::min(least, corner);
    most = glm::max(most, corner);
  }
  return glm::ortho(least.x, most.x, least.y, most.y, -most.z - near_shadow_radius, -least.z) *
         view;
}

/// Repeats per metre, rounded so that the texture tiles the anchor's step at both of its scales.
float frequency_of(const LayerLook& look) {
  constexpr double macro_scale = 8;  // as in shaders/terrain/ground.glsl
  const double macro_tiles = std::max(std::round(anchor_step / look.tile_size / macro_scale), 1.0);
  return float(macro_scale * macro_tiles / anchor_step);
}

void describe_world(const SceneData& data, glm::dvec3 anchor, FrameUniforms& uniforms) {
  const Region& region = data.world.region;
  const Recipe& recipe = region.recipe;
  const Box box = data.sheets.back().shape->lattice.box();
  uniforms.map_low = box.low - on_map(anchor);
  uniforms.map_high = box.high - on_map(anchor);
  uniforms.relief = float(recipe.map.relief);
  uniforms.sea_level = float(region.terrain->sea_level);
  uniforms.sheet_count = int(data.sheets.size());
  for (std::size_t i = 0; i < data.sheets.size(); ++i) {
    const Lattice& lattice = data.sheets[i].shape->lattice;
    uniforms.sheets[i] = {lattice.box().low - on_map(anchor), float(lattice.spacing), 0};
  }
  for (std::size_t i = 0; i < recipe.layers.size(); ++i) {
    const LayerLook& look = recipe.layers[i].look;
    const bool rocky = is_rock(look.texture);
    const glm::vec3 tint = to_linear(look.tint);
    uniforms.layers[i] = {data.layers->means[i] * tint, rocky ? 1.0F : 0.0F, tint,
                          frequency_of(look)};
  }
  for (std::size_t i = 0; i < recipe.trees.species.size(); ++i) {
    const SpeciesLook& look = recipe.trees.species[i].look;
    uniforms.species[i] = {to_linear(look.tint), float(look.height)};
  }
}

FrameUniforms describe_frame(const SceneData& data, const Shot& shot, const Pass& pass) {
  const Camera& camera = shot.camera;
  const Sunlight light = sunlight_of(shot.view);
  const double half_height = std::tan(camera.fov / 2);
  const MapParams& map = data.world.region.recipe.map;
  const bool fills_horizon = map.endless || data.sheets.back().shape->ringed_by_sea;
  // Haze scales with the map, so that a large map is no paler than a small one.
  constexpr double least_haze_distance = 3000;  // metres
  const double extent = glm::length(map.size) * (map.endless ? 0.8 : 1);
  const double haze_distance = std::max(0.75 * extent, least_haze_distance);

  FrameUniforms uniforms{};
  uniforms.eye = pass.eye;
  uniforms.eye_altitude = pass.altitude;
  uniforms.right = camera.right();
  uniforms.half_width = float(half_height * shot.size.x / shot.size.y);
  uniforms.up = camera.up();
  uniforms.half_height = float(half_height);
  uniforms.forward = camera.forward();
  uniforms.view_mode = int(shot.view.mode);
  uniforms.to_sun = light.direction;
  uniforms.exposure = float(shot.view.exposure);
  uniforms.sun_colour = light.colour;
  uniforms.haze_density = float(square(shot.view.haze) / haze_distance);
  uniforms.zenith_colour = light.zenith;
  uniforms.fills_horizon = fills_horizon ? 1 : 0;
  uniforms.horizon_colour = light.horizon;
  uniforms.land_range = uniforms.tree_range = unlimited;
  if (map.endless) {
    // The land and the trees fade out before the edges of the areas that hold them.
    constexpr float visible_share = 0.425F;  // of an area's width, from its centre
    uniforms.land_range = visible_share * float(data.world.box().size().x);
    uniforms.tree_range = visible_share * float(data.trees->area.size().x);
  }
  uniforms.lod_range = pass.budget.lod_range;
  uniforms.multisamples = pass.budget.multisamples;
  describe_world(data, pass.anchor, uniforms);
  return uniforms;
}

void allocate_shadows(Scene::Shadows& shadows, int size) {
  if (shadows.depths.size().x == size) return;
  shadows.depths.allocate_array({size, size}, 2, gl::depth24);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  shadows.drawn = {};
}

}  // namespace

FrameStats Renderer::draw(Scene& scene, const Shot& shot, glm::vec2 jitter,
                          const gl::Framebuffer& target) {
  const SceneData& data = scene.data();
  const Budget budget = budget_of(shot.view.quality);
  const glm::dvec3 eye = shot.camera.eye();
  const glm::dvec3 anchor = at_height(glm::round(on_map(eye) / anchor_step) * anchor_step, 0.0);
  const auto altitude = float(std::max(eye.y - surface_of(data.world)(on_map(eye)), 0.0));
  const glm::mat4 view_projection = view_projection_of(shot, eye - anchor, altitude, jitter);
  FrameStats stats;
  const Pass pass{scene,
                  budget,
                  programs_,
                  stats,
                  anchor,
                  eye - anchor,
                  altitude,
                  float(0.5 / std::tan(shot.camera.fov / 2)),
                  Frustum(view_projection),
                  false};
  FrameUniforms uniforms = describe_frame(data, shot, pass);
  const bool shaded = shot.view.mode == ViewMode::shaded;

  allocate_shadows(scene.shadows(), budget.shadow_size);
  if (shot.view.mode >= ViewMode::first_field) {
    scene.show_field(field_catalogue()[int(shot.view.mode) - int(ViewMode::first_field)]);
  }
  scene.bind(uniforms.to_sun);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDisable(GL_BLEND);
  if (shaded) cast_shadows(scene, shot, pass, uniforms);

  uniforms.view_projection = view_projection;
  uniforms.dither_phase = unit(mix(0, std::bit_cast<Hash>(jitter)));
  upload(uniforms);
  glBindFramebuffer(GL_FRAMEBUFFER, target.id());
  glViewport(0, 0, shot.size.x, shot.size.y);
  glClear(GL_DEPTH_BUFFER_BIT);
  if (shaded) {
    draw_buildings(pass);
    if (budget.multisamples > 0) glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    plants_.draw_cover(pass);
    plants_.draw_trees(pass);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
  }
  terrain_.draw(pass, shaded);
  pass.use("common/screen.vert", "sky/sky.frag");
  screen_.draw(std::array{glm::vec4(0)}, stats);
  glDisable(GL_DEPTH_TEST);
  return stats;
}

/// Both maps are fixed to the world, so orbiting redraws neither.
void Renderer::cast_shadows(Scene& scene, const Shot& shot, const Pass& camera_pass,
                            FrameUniforms& uniforms) {
  constexpr float treetops = 50;      // metres above the highest ground
  constexpr double look_ahead = 140;  // metres from a walker to the near map's centre
  constexpr double focus_step = 48;   // metres by which that centre moves
  const ShapeTexels& shape = *scene.data().sheets.front().shape;
  const Box box = shape.lattice.box();
  const glm::vec2 heights = shape.bounds.back()[0];
  const Camera& camera = shot.camera;
  const glm::dvec3 ahead =
      camera.distance > 0 ? camera.target : camera.target + camera.forward() * look_ahead;
  const glm::dvec2 place = glm::round(on_map(ahead) / focus_step) * focus_step;
  const glm::vec3 focus =
      at_height(place, surface_of(scene.data().world)(place)) - camera_pass.anchor;
  const glm::vec3 half_size(near_shadow_radius, near_shadow_radius / 3, near_shadow_radius);
  uniforms.shadow_matrices[wide_shadow] =
      sun_view(uniforms.to_sun, at_height(box.low, double(heights.x)) - camera_pass.anchor,
               at_height(box.high, double(heights.y + treetops)) - camera_pass.anchor);
  uniforms.shadow_matrices[near_shadow] =
      sun_view(uniforms.to_sun, focus - half_size, focus + half_size);
  uniforms.shadow_map_count = glm::distance(focus, camera_pass.eye) < near_shadow_range ? 2 : 1;
  uniforms.shadow_texel_uv = 1 / float(camera_pass.budget.shadow_size);

  for (int i = 0; i < uniforms.shadow_map_count; ++i) {
    const glm::mat4& matrix = uniforms.shadow_matrices[i];
    const float clip_per_metre = glm::length(glm::vec3(matrix[0].x, matrix[1].x, matrix[2].x));
    uniforms.shadow_texel_sizes[i] = 2 * uniforms.shadow_texel_uv / clip_per_metre;
    const auto bytes = [](const auto& value) {
      return std::string_view(reinterpret_cast<const char*>(&value), sizeof value);
    };
    const Hash key = mix(mix(1, bytes(matrix)), bytes(uniforms.species));
    if (std::exchange(scene.shadows().drawn[i], key) == key) continue;

    uniforms.view_projection = matrix;
    upload(uniforms);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_target_.id());
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, scene.shadows().depths.id(), 0,
                              i);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, camera_pass.budget.shadow_size, camera_pass.budget.shadow_size);
    glClear(GL_DEPTH_BUFFER_BIT);
    Pass pass = camera_pass;
    pass.frustum = Frustum(matrix);
    pass.depth_only = true;
    draw_buildings(pass);
    plants_.draw_trees(pass);
  }
}

void Renderer::upload(const FrameUniforms& uniforms) {
  uniforms_.fill(GL_UNIFORM_BUFFER, std::span(&uniforms, 1), GL_STREAM_DRAW);
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms_.id());
}

void Renderer::blit(const gl::Texture& picture) {
  FrameStats uncounted;
  picture.bind(0);
  programs_.use("common/screen.vert", "common/blit.frag", 0);
  screen_.draw(std::array{glm::vec4(0)}, uncounted);
}

}  // namespace comarca
