// The renderer, which runs the passes of a frame in order. docs/architecture.md lists them.
#pragma once

#include "viewer/render/passes/plant_pass.h"
#include "viewer/render/passes/shadow_pass.h"
#include "viewer/render/passes/terrain_pass.h"
#include "viewer/render/targets.h"

namespace comarca {

/// One of the jittered frames that are averaged into the picture of a shot.
struct Subframe {
  int number = 0;  ///< from 0; frame 0 replaces the picture, and later ones blend in
  /// Whether the scene or its light is about to change, so that baking light would be wasted.
  bool is_fleeting = false;
};

/// Owns the shader programs and render passes. One renderer can draw any number of scenes.
class Renderer {
 public:
  /// Draws one frame into `targets.picture`, first updating the scene's shadows and baked light.
  FrameStats draw(Scene& scene, const Shot& shot, Subframe subframe, const Targets& targets);

 private:
  void update_sky(glm::vec3 sun);
  void draw_opaque(const Pass& pass, const TerrainPass::DrawList& terrain);
  void draw_water(const Pass& pass, const TerrainPass::DrawList& terrain, const Targets& targets);
  void post_process(const Pass& pass, Subframe subframe, const Targets& targets);

  Programs programs_;
  UniformBlocks blocks_;
  FullScreenQuad screen_;
  std::optional<float> sun_height_;  ///< the input that `daylight_` and `sky_` were made for
  Daylight daylight_;
  gl::Texture sky_;
  ShadowPass shadows_;
  TerrainPass terrain_;
  PlantPass plants_;
  ObjectPass objects_;
};

}  // namespace comarca
