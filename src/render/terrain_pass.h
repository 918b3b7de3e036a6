#pragma once

#include "render/frame.h"

namespace comarca {

/// The ground with its water, at a level of detail that morphs with distance (CDLOD, Strugar
/// 2009), and the map's edge: a cut block, or sea to the horizon.
class TerrainPass {
 public:
  TerrainPass();
  void draw(const Pass& pass, bool shaded);

 private:
  Instancer nodes_;
  Instancer walls_;
  Instancer sea_;
};

}  // namespace comarca
