// A model on the GPU.
#pragma once

#include "models/model.h"
#include "viewer/render/gl/objects.h"

namespace comarca {

/// The meshes of a model's levels of detail, and its atlas. The vertex attributes from 4 on are
/// left for a pass to set for each instance.
class ModelBuffers {
 public:
  /// The atlas must have premultiplied alpha.
  explicit ModelBuffers(const Model& model);

  int lods() const { return int(ends_.size()); }
  bool is_foliage() const { return is_foliage_; }
  void bind() const;
  /// Draws instances of one level of the bound model, and returns the triangles drawn.
  std::int64_t draw(int lod, int instances) const;

 private:
  gl::Buffer vertices_;
  gl::Buffer indices_;
  gl::VertexArray layout_;
  gl::Texture atlas_;
  std::vector<int> ends_;  ///< of each level's indices
  bool is_foliage_;
};

}  // namespace comarca
