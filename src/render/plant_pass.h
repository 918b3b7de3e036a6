#pragma once

#include "render/frame.h"

namespace comarca {

/// Trees and ground cover, as instanced billboards. An instance is a batch of quads, since both
/// GPUs and llvmpipe are slow with instances of one.
class PlantPass {
 public:
  PlantPass();
  void draw_trees(const Pass& pass);
  void draw_cover(const Pass& pass);

 private:
  Instancer trees_;
  Instancer cover_;
};

}  // namespace comarca
