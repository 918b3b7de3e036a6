// The render pass for terrain and water.
#pragma once

#include "viewer/render/passes/nodes.h"

namespace comarca {

/// Draws the ground, its water, and the side walls of a map that is shown as a cut block.
class TerrainPass {
 public:
  /// The nodes to draw in one frame.
  struct DrawList {
    NodeSelection nodes;
    bool shaded;  ///< false in the overlay view modes
  };

  TerrainPass();

  static DrawList select(const Pass& pass, bool shaded, bool baked) {
    return {select_nodes(pass, baked), shaded};
  }

  /// Bakes the lit ground into a texture, unless that is up to date. The lowest quality draws
  /// distant ground from it instead of lighting that in every frame.
  void bake(const Pass& pass, Scene& scene, FrameUniforms frame);
  /// Draws the ground and the side walls. At the lowest quality and in the overlay view modes,
  /// water is painted onto the ground here.
  void draw_ground(const Pass& pass, const DrawList& draw_list);
  /// Draws the water's surface.
  void draw_water(const Pass& pass, const DrawList& draw_list);
  /// Blends a line over the edge of a map that has surroundings. The picture has `rows` of pixels.
  void draw_edge(const Pass& pass, const DrawList& draw_list, int rows);

 private:
  void draw_nodes(const Pass& pass, const DrawList& draw_list, std::vector<glm::vec4> Nodes::*list,
                  const char* vertex, const char* fragment);

  Instancer nodes_;
  Instancer sides_;
  FullScreenQuad screen_;
  gl::Framebuffer bake_target_;
};

}  // namespace comarca
