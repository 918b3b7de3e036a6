#include "viewer/render/passes/shadow_pass.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "viewer/render/passes/building_pass.h"
#include "viewer/render/passes/rock_pass.h"
#include "viewer/render/viewpoints.h"
#include "world/surroundings/surroundings.h"

namespace comarca {
namespace {

constexpr float near_shadow_radius = 230;  // metres
// Metres from the eye beyond which the near map is not used.
constexpr float near_shadow_range = 8 * near_shadow_radius;

/// An orthographic view from the sun that contains the box from `low` to `high`.
glm::mat4 sun_view(glm::vec3 sun, glm::vec3 low, glm::vec3 high) {
  const glm::mat4 view = glm::lookAt(glm::vec3(0), -sun, glm::vec3(0, 1, 0));
  glm::vec3 least(std::numeric_limits<float>::max());
  glm::vec3 most(-std::numeric_limits<float>::max());
  for (int i = 0; i < 8; ++i) {
    const glm::vec3 corner =
        view * glm::vec4(glm::mix(low, high, glm::vec3(i % 2, i / 2 % 2, i / 4)), 1);
    least = glm::min(least, corner);
    most = glm::max(most, corner);
  }
  return glm::ortho(least.x, most.x, least.y, most.y, -most.z - near_shadow_radius, -least.z) *
         view;
}

}  // namespace

void ShadowPass::allocate(Scene::Shadows& shadows, int size) const {
  if (shadows.depths.size().x == size) return;
  shadows.depths.allocate_array({size, size}, 2, gl::depth24, gl::Sampling::linear);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  shadows.drawn = {};
  target_.attach(GL_DEPTH_ATTACHMENT, shadows.depths);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  target_.check();
}

void ShadowPass::cast(const Pass& camera_pass, const Camera& camera, PlantPass& plants,
                      ObjectPass& objects, Scene::Shadows& shadows, FrameUniforms& frame) const {
  constexpr float least_caster = 3;   // texels
  constexpr float treetops = 50;      // metres above the highest ground
  constexpr double look_ahead = 140;  // metres from a walker to the near map's centre
  constexpr double focus_step = 48;   // metres; the centre snaps to this grid, to save redraws
  const ShapeTexels& shape = *camera_pass.scene.data().own_level().shape;
  const SceneData& data = camera_pass.scene.data();
  const bool has_outer_trees = camera_pass.is_surrounded && !data.outer_trees->trees.empty();
  // The last of those are thinned, and need no shadows.
  const Box box = shape.lattice.box().grown(
      has_outer_trees ? planted_reach(data.world.region.recipe.map) / 2 : 0);
  const HeightBounds heights = shape.bounds.back()[0];
  const glm::dvec3 ahead =
      camera.distance > 0 ? camera.target : camera.target + camera.forward() * look_ahead;
  const glm::dvec2 place = glm::round(on_map(ahead) / focus_step) * focus_step;
  const glm::vec3 focus =
      at_height(place, surface_of(camera_pass.scene.data().world)(place)) - camera_pass.anchor;
  const glm::vec3 half_size(near_shadow_radius, near_shadow_radius / 3, near_shadow_radius);
  frame.shadow_matrices[wide_shadow] =
      sun_view(frame.to_sun, at_height(box.low, double(heights.low)) - camera_pass.anchor,
               at_height(box.high, double(heights.high + treetops)) - camera_pass.anchor);
  frame.shadow_matrices[near_shadow] = sun_view(frame.to_sun, focus - half_size, focus + half_size);
  frame.shadow_map_count = glm::distance(focus, camera_pass.eye) < near_shadow_range ? 2 : 1;
  frame.shadow_texel_uv = 1 / float(camera_pass.budget.shadow_size);

  for (int i = 0; i < frame.shadow_map_count; ++i) {
    const glm::mat4& matrix = frame.shadow_matrices[i];
    const float clip_per_metre = glm::length(glm::vec3(matrix[0].x, matrix[1].x, matrix[2].x));
    frame.shadow_texel_sizes[i] = 2 * frame.shadow_texel_uv / clip_per_metre;
    const auto bytes = [](const auto& value) {
      return std::string_view(reinterpret_cast<const char*>(&value), sizeof value);
    };
    const Hash key = key_of(bytes(matrix), bytes(frame.species), camera_pass.scene.tree_growth(),
                            frame.mesh_range > 0, has_outer_trees);
    if (std::exchange(shadows.drawn[i], key) == key) continue;

    FrameUniforms from_sun = frame;
    from_sun.view_projection = matrix;
    camera_pass.blocks.upload(from_sun);
    target_.attach(GL_DEPTH_ATTACHMENT, shadows.depths, i);
    target_.use(shadows.depths.size());
    glClear(GL_DEPTH_BUFFER_BIT);
    Pass pass = camera_pass;
    pass.frustum = Frustum(matrix);
    pass.depth_only = true;
    pass.for_each_copy([&](const Pass& copy) {
      draw_buildings(copy);
      // The lowest quality leaves distant rock out, and its shadows would be stains.
      if (i == near_shadow || pass.budget.shading > 0)
        cast_rock_shadows(copy, i == near_shadow ? 0 : 1);
      plants.draw_billboards(copy);
      objects.cast_shadows(copy, least_caster * frame.shadow_texel_sizes[i]);
    });
    if (i == near_shadow) plants.draw_debris(pass, place, near_shadow_radius);
  }
}

}  // namespace comarca
