#include "viewer/render/renderer.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "viewer/render/light/sunlight.h"
#include "viewer/render/passes/building_pass.h"
#include "viewer/render/passes/rock_pass.h"

namespace comarca {
namespace {

/// The ambient share that alpha is cleared to. Multisampled leaves use their alpha for coverage and
/// do not write it, so this value stands in for theirs.
constexpr float foliage_ambient_share = 0.6F;

/// Stepping the dither by this spreads its phases evenly over any number of subframes.
constexpr float golden_ratio_fraction = 0.618034F;

/// The subpixel offset of a subframe, in pixels of the shot. The R2 low-discrepancy sequence
/// spreads any number of samples evenly over a pixel.
glm::vec2 jitter_of(const Shot& shot, int subframe) {
  const glm::vec2 inside = glm::fract(0.5F + glm::vec2(0.7548777F, 0.5698403F) * float(subframe));
  return 0.5F - (glm::vec2(shot.interleave_offset) + inside) / float(shot.interleave);
}

glm::mat4 view_projection_of(const Shot& shot, const FrameUniforms& frame, glm::vec2 jitter) {
  const glm::vec2 size = shot.size;
  return glm::translate(glm::mat4(1), glm::vec3(2.0F * jitter / size, 0)) *
         glm::tweakedInfinitePerspective(float(shot.camera.fov), size.x / size.y, frame.near_plane,
                                         1e-6F) *
         glm::lookAt(glm::vec3(0), frame.forward, frame.up) *
         glm::translate(glm::mat4(1), -frame.eye);
}

}  // namespace

FrameStats Renderer::draw(Scene& scene, const Shot& shot, Subframe subframe,
                          const Targets& targets) {
  const bool shaded = shot.view.mode == ViewMode::shaded;
  const bool surrounded = shows_surroundings(scene, shot);
  const glm::vec3 sun = sun_direction(shot.view);
  update_sky(sun);
  scene.land.update_shadows(sun);
  if (surrounded) scene.surroundings.update_shadows(sun);
  if (shot.view.mode >= ViewMode::first_field)
    scene.show_field(field_catalogue()[int(shot.view.mode) - int(ViewMode::first_field)]);

  const Budget budget = budget_of(shot.view.quality);
  const glm::dvec3 anchor =
      at_height(glm::round(on_map(shot.camera.target) / anchor_step) * anchor_step, 0.0);
  const glm::vec2 jitter = jitter_of(shot, subframe.number);
  FrameUniforms frame = frame_uniforms(scene, shot, daylight_, anchor);
  frame.view_projection = view_projection_of(shot, frame, jitter);
  frame.dither_phase = glm::fract(golden_ratio_fraction * float(subframe.number) +
                                  unit(key_of(shot.interleave_offset.x, shot.interleave_offset.y)));
  FrameStats stats;
  const Pass pass{scene,
                  budget,
                  programs_,
                  blocks_,
                  stats,
                  anchor,
                  frame.eye,
                  frame.eye_altitude,
                  0.5F / frame.half_height,
                  frame.billboard_range,
                  Frustum(frame.view_projection),
                  false,
                  drawn_land(scene, shot),
                  surrounded};

  // The passes, in their order.
  shadows_.allocate(scene.shadows, budget.shadow_size);
  scene.bind();
  pass.use(scene.land);
  glDisable(GL_BLEND);
  glDepthFunc(GL_LEQUAL);
  glEnable(GL_DEPTH_TEST);
  if (shaded) shadows_.cast(pass, shot.camera, plants_, objects_, scene.shadows, frame);
  const bool bakes = shaded && budget.shading == 0 && !subframe.is_fleeting;
  if (bakes) terrain_.bake(pass, scene, frame);

  blocks_.upload(frame);
  const TerrainPass::DrawList terrain = TerrainPass::select(pass, shaded, bakes);
  targets.scene().use(targets.size);
  glClearColor(0, 0, 0, foliage_ambient_share);
  glClear(GL_DEPTH_BUFFER_BIT | (targets.multisamples > 0 ? GL_COLOR_BUFFER_BIT : 0));
  draw_opaque(pass, terrain);
  screen_.fill(pass, "sky/sky.frag");
  if (targets.resolved) draw_water(pass, terrain, targets);
  if (shaded) {
    pass.for_each_copy(draw_waterfalls);
    terrain_.draw_edge(pass, terrain, targets.size.y);
    if (targets.resolved) targets.resolve(GL_COLOR_BUFFER_BIT);
  }
  glDisable(GL_DEPTH_TEST);
  post_process(pass, subframe, targets);
  return stats;
}

/// Recomputes the daylight and the sky texture if the sun's elevation changed, and binds the
/// texture.
void Renderer::update_sky(glm::vec3 sun) {
  if (std::exchange(sun_height_, sun.y) != sun.y) {
    daylight_ = daylight_at(sun.y);
    sky_.fill({daylight_.sky.cols(), daylight_.sky.rows()}, gl::rgba16f, daylight_.sky.data(),
              gl::Sampling::linear);
  }
  sky_.bind(int(TextureUnit::sky));
}

/// Draws the likeliest occluders first, so that the depth test saves shading the ground behind
/// them.
void Renderer::draw_opaque(const Pass& pass, const TerrainPass::DrawList& terrain) {
  if (terrain.shaded) {
    pass.for_each_copy(draw_buildings);
    pass.for_each_copy(draw_rock);
    GLint multisampled = 0;
    glGetIntegerv(GL_SAMPLE_BUFFERS, &multisampled);
    if (multisampled != 0) {
      glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
      glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    }
    pass.for_each_copy([&](const Pass& copy) { objects_.draw(copy); });
    plants_.draw(pass);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  }
  terrain_.draw_ground(pass, terrain);
}

/// Water reads the colour and depth of everything else, for refraction and reflections.
void Renderer::draw_water(const Pass& pass, const TerrainPass::DrawList& terrain,
                          const Targets& targets) {
  targets.resolve(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  targets.light.bind(int(TextureUnit::picture));
  targets.depth.bind(int(TextureUnit::depth));
  targets.scene().use(targets.size);
  if (terrain.shaded) terrain_.draw_water(pass, terrain);
}

/// Computes the ambient occlusion, tone-maps the frame, and averages it into the picture.
void Renderer::post_process(const Pass& pass, Subframe subframe, const Targets& targets) {
  targets.light.bind(int(TextureUnit::picture));
  if (targets.resolved) {
    targets.occlusion_target.use(targets.size);
    screen_.fill(pass, "picture/occlusion.frag");
    targets.occlusion.bind(int(TextureUnit::occlusion));
  }
  targets.picture_target.use(targets.size);
  if (subframe.number > 0) glEnable(GL_BLEND);
  glBlendEquation(GL_FUNC_ADD);
  glBlendColor(0, 0, 0, 1 / float(subframe.number + 1));
  glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
  screen_.fill(pass, "picture/develop.frag");
  glDisable(GL_BLEND);
}

}  // namespace comarca
