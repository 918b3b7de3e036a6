// The render pass for vegetation and debris.
#pragma once

#include "viewer/render/frame.h"

namespace comarca {

/// Draws trees, ground cover and debris. Near trees are meshes, and the others billboards. Each
/// billboard instance is a batch of quads, since both GPUs and llvmpipe are slow with instances of
/// a single quad.
class PlantPass {
 public:
  PlantPass();

  /// Draws all plants and debris for the camera.
  void draw(const Pass& pass);

  /// Draws only the trees' billboards, which also serve as their shadow casters.
  void draw_billboards(const Pass& pass);
  /// Draws the boulders and fallen trunks within `reach` metres of the map position `centre`.
  void draw_debris(const Pass& pass, glm::dvec2 centre, double reach);

 private:
  void draw_near_trees(const Pass& pass, const TreeData& trees);
  /// `first` is the index of the first of `trees` in the scene's texture.
  void draw_billboards(const Pass& pass, const TreeData& trees, int first);
  void draw_tufts_and_herbs(const Pass& pass, const LandTextures& land);
  void draw_meshes(const Pass& pass, std::vector<Placement> plants);
  void draw_cover(const Pass& pass, const LandTextures& land, const char* shader, float block_size,
                  float range);

  Instancer trees_;
  Instancer cover_;
  gl::Buffer placements_;
};

}  // namespace comarca
