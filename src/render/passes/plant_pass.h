#pragma once

#include "render/frame.h"

namespace comarca {

/// Trees, ground cover and debris. Near trees are meshes, and the others billboards. An instance of
/// billboards is a batch of quads, since both GPUs and llvmpipe are slow with instances of one.
class PlantPass {
 public:
  PlantPass();

  /// All of it, as the camera sees it.
  void draw(const Pass& pass);

  void draw_billboards(const Pass& pass);
  /// What lies within `reach` metres of `centre`.
  void draw_debris(const Pass& pass, glm::dvec2 centre, double reach);

 private:
  void draw_near_trees(const Pass& pass);
  void draw_meshes(const Pass& pass, std::vector<Placement> plants);
  void draw_cover(const Pass& pass, const char* shader, float block_size, float range);

  Instancer trees_;
  Instancer cover_;
  gl::Buffer placements_;
};

}  // namespace comarca
