#pragma once

#include "render/passes/nodes.h"

namespace comarca {

/// The ground, its water and the walls of a slab.
class TerrainPass {
 public:
  struct Choice {
    NodeSelection nodes;
    bool shaded;
  };

  TerrainPass();

  static Choice choose(const Pass& pass, bool shaded, bool surrounded, bool baked) {
    return {select_nodes(pass, surrounded, baked), shaded};
  }

  /// At the lowest quality, distant ground is lit once into a texture and not for every frame.
  void bake(const Pass& pass, Scene& scene, FrameUniforms frame, bool surrounded);
  /// At the lowest quality and in overlays, water is painted on it.
  void draw_ground(const Pass& pass, const Choice& choice);
  /// Returns whether there was any.
  bool draw_water(const Pass& pass, const Choice& choice);

 private:
  void draw_nodes(const Pass& pass, const Choice& choice, std::vector<glm::vec4> Nodes::*list,
                  const char* vertex, const char* fragment);

  Instancer nodes_;
  Instancer walls_;
  Screen screen_;
  gl::Framebuffer bake_target_;
};

}  // namespace comarca
