#include "render/renderer.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "render/building_pass.h"
#include "render/sunlight.h"
#include "render/viewpoints.h"

namespace comarca {
namespace {

constexpr float near_shadow_radius = 230;  // metres

glm::mat4 view_projection_of(const Shot& shot, glm::vec3 eye, float altitude, glm::vec2 jitter) {
  const Camera& camera = shot.camera;
  const glm::vec2 size = shot.size;
  const float near = std::clamp(0.08F * altitude, 0.3F, 400.0F);
  return glm::translate(glm::mat4(1), glm::vec3(2.0F * jitter / size, 0)) *
         glm::tweakedInfinitePerspective(float(camera.fov), size.x / size.y, near, 1e-6F) *
         glm::lookAt(glm::vec3(0), glm::vec3(camera.forward()), glm::vec3(camera.up())) *
         glm::translate(glm::mat4(1), -eye);
}

/// A view from the sun that holds the box.
glm::mat4 sun_view(glm::vec3 sun, glm::vec3 low, glm::vec3 high) {
  const glm::mat4 view = glm::lookAt(glm::vec3(0), -sun, glm::vec3(0, 1, 0));
  glm::vec3 least(1e30F);
  glm::vec3 most(-1e30F);
  for (int i = 0; i < 8; ++i) {
    const glm::vec3 corner =
        view * glm::vec4(glm::mix(low, high, glm::vec3(i % 2, i / 2 % 2, i / 4)), 1);
    least = glm::min(least, corner);
    most = glm::max(most, corner);
  }
  return glm::ortho(least.x, most.x, least.y, most.y, -most.z - near_shadow_radius, -least.z) *
         view;
}

void describe_world(const SceneData& data, glm::dvec3 anchor, FrameUniforms& uniforms) {
  const Region& region = data.world.region;
  const Recipe& recipe = region.recipe;
  const Box box = data.sheets.back().shape->lattice.box();
  uniforms.map = {recipe.map.relief, region.terrain->sea_level, region.settlement->road_width / 2,
                  data.sheets.size()};
  uniforms.map_box = {box.low - on_map(anchor), box.high - on_map(anchor)};
  for (std::size_t i = 0; i < data.sheets.size(); ++i) {
    const Lattice& lattice = data.sheets[i].shape->lattice;
    uniforms.sheets[i] = {lattice.box().low - on_map(anchor), lattice.spacing, 0};
  }
  for (std::size_t i = 0; i < recipe.layers.size(); ++i) {
    const LayerLook& look = recipe.layers[i].look;
    const double repeats = 8 * std::max(std::round(anchor_step / look.tile_size / 8), 1.0);
    const bool rocky = look.texture == Texture::rock || look.texture == Texture::sandstone;
    uniforms.layer_means[i] = {data.layers->means[i] * to_linear(look.tint), rocky ? 1 : 0};
    uniforms.layer_tints[i] = {to_linear(look.tint), repeats / anchor_step};
  }
  for (std::size_t i = 0; i < recipe.trees.species.size(); ++i) {
    const SpeciesLook& look = recipe.trees.species[i].look;
    uniforms.species[i] = {to_linear(look.tint), look.height};
  }
}

FrameUniforms describe_frame(const SceneData& data, const Shot& shot, const Pass& pass) {
  const Camera& camera = shot.camera;
  const Sunlight light = sunlight_of(shot.view);
  const double spread = std::tan(camera.fov / 2);
  const MapParams& map = data.world.region.recipe.map;
  const bool open_sea = map.endless || data.sheets.back().shape->ringed_by_sea;
  FrameUniforms uniforms{};
  uniforms.eye = {pass.eye, pass.altitude};
  uniforms.right = {camera.right(), spread * shot.size.x / shot.size.y};
  uniforms.up = {camera.up(), spread};
  uniforms.forward = {camera.forward(), 2 * spread / shot.size.y};
  uniforms.sun = {light.direction, 0};
  // An endless world fades out before its widest sheet ends, and its trees before theirs do.
  uniforms.reach = glm::vec4(1e30F);
  if (map.endless)
    uniforms.reach = glm::vec4(data.world.box().size().x, data.trees->area.size().x, 0, 0) * 0.425F;
  uniforms.sun_colour = {light.colour, shot.view.exposure};
  uniforms.zenith = {light.zenith, open_sea ? 1 : 0};
  const double extent = glm::length(map.size) * (map.endless ? 0.8 : 1);
  uniforms.horizon = {light.horizon, square(shot.view.haze) / std::max(0.75 * extent, 3000.0)};
  uniforms.settings = {int(shot.view.mode), pass.budget.lod_range, pass.budget.multisamples, 0};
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
  const bool populated = shot.view.mode == ViewMode::shaded;

  allocate_shadows(scene.shadows(), budget.shadow_size);
  if (shot.view.mode >= ViewMode::first_field) {
    scene.show_field(field_catalogue()[int(shot.view.mode) - int(ViewMode::first_field)]);
  }
  scene.bind(uniforms.sun);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDisable(GL_BLEND);
  if (populated) cast_shadows(scene, shot, pass, uniforms);

  uniforms.view_projection = view_projection;
  uniforms.settings.w = unit(mix(0, std::bit_cast<Hash>(jitter)));
  upload(uniforms);
  glBindFramebuffer(GL_FRAMEBUFFER, target.id());
  glViewport(0, 0, shot.size.x, shot.size.y);
  glClear(GL_DEPTH_BUFFER_BIT);
  if (populated) {
    draw_buildings(pass);
    if (budget.multisamples > 0) glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    plants_.draw_cover(pass);
    plants_.draw_trees(pass);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
  }
  terrain_.draw(pass, populated);
  pass.use("screen.vert", "sky.frag");
  screen_.draw(std::array{glm::vec4(0)}, stats);
  glDisable(GL_DEPTH_TEST);
  return stats;
}

/// Both maps are fixed to the world, so orbiting redraws neither.
void Renderer::cast_shadows(Scene& scene, const Shot& shot, const Pass& camera_pass,
                            FrameUniforms& uniforms) {
  constexpr float treetops = 50;
  const ShapeTexels& shape = *scene.data().sheets.front().shape;
  const Box box = shape.lattice.box();
  const glm::vec2 span = shape.bounds.back()[0];
  const Camera& camera = shot.camera;
  const glm::dvec3 ahead =
      camera.distance > 0 ? camera.target : camera.target + camera.forward() * 140.0;
  const glm::dvec2 place = glm::round(on_map(ahead) / 48.0) * 48.0;
  const glm::vec3 focus =
      at_height(place, surface_of(scene.data().world)(place)) - camera_pass.anchor;
  const glm::vec3 reach(near_shadow_radius, near_shadow_radius / 3, near_shadow_radius);
  uniforms.shadow_matrices = {
      sun_view(uniforms.sun, at_height(box.low, double(span.x)) - camera_pass.anchor,
               at_height(box.high, double(span.y + treetops)) - camera_pass.anchor),
      sun_view(uniforms.sun, focus - reach, focus + reach)};
  const int maps = glm::distance(focus, camera_pass.eye) < 8 * near_shadow_radius ? 2 : 1;
  uniforms.shadow_texels.z = float(maps);
  uniforms.shadow_texels.w = 1 / float(camera_pass.budget.shadow_size);

  for (int i = 0; i < maps; ++i) {
    const glm::mat4& matrix = uniforms.shadow_matrices[i];
    uniforms.shadow_texels[i] = 2 * uniforms.shadow_texels.w /
                                glm::length(glm::vec3(matrix[0].x, matrix[1].x, matrix[2].x));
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
  programs_.use("screen.vert", "blit.frag", 0);
  screen_.draw(std::array{glm::vec4(0)}, uncounted);
}

}  // namespace comarca
