#pragma once

#include "render/passes/plant_pass.h"
#include "render/passes/shadow_pass.h"
#include "render/passes/terrain_pass.h"
#include "render/targets.h"

namespace comarca {

/// Which of a shot's frames is drawn.
struct Take {
  int number = 0;  ///< from 0; each later one is shifted within a pixel, and averaged in
  /// The scene or its light is about to change, so nothing is worth baking.
  bool is_fleeting = false;
};

/// Draws scenes. One renderer can draw any number of them.
class Renderer {
 public:
  FrameStats draw(Scene& scene, const Shot& shot, Take take, const Targets& targets);

 private:
  void light_sky(glm::vec3 sun);
  void draw_solids(const Pass& pass, const TerrainPass::Choice& terrain);
  void draw_water(const Pass& pass, const TerrainPass::Choice& terrain, const Targets& targets);
  void develop(const Pass& pass, Take take, const Targets& targets);

  Programs programs_;
  UniformBlocks blocks_;
  Screen screen_;
  std::optional<float> sun_height_;  ///< that the two below are for
  Daylight daylight_;
  gl::Texture sky_;
  ShadowPass shadows_;
  TerrainPass terrain_;
  PlantPass plants_;
};

}  // namespace comarca
