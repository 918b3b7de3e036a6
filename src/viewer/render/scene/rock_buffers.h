// A piece of rock on the GPU.
#pragma once

#include "viewer/render/gl/objects.h"
#include "world/rock/pieces.h"

namespace comarca {

class RockBuffers {
 public:
  explicit RockBuffers(const RockPiece& piece);

  /// Draws the level that is nearest to `lod` among those it has, and returns the triangles drawn.
  int draw(int lod) const;

 private:
  struct Level {
    int lod;
    int first_index;
    int indices;
  };

  gl::Buffer vertices_;
  gl::Buffer indices_;
  gl::VertexArray layout_;
  std::vector<Level> levels_;
};

}  // namespace comarca
