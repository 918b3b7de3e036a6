#include "viewer/render/scene/rock_buffers.h"

#include <bit>

namespace comarca {

RockBuffers::RockBuffers(const RockPiece& piece) {
  RockMesh all;
  for (int lod = 0; lod < rock_lods; ++lod) {
    const RockMesh& mesh = piece.levels[lod];
    if (mesh.indices.empty()) continue;
    levels_.push_back({lod, int(all.indices.size()), int(mesh.indices.size())});
    all.append(mesh);
  }
  glBindVertexArray(layout_.id());
  indices_.fill(GL_ELEMENT_ARRAY_BUFFER, all.indices);
  vertices_.fill(GL_ARRAY_BUFFER, all.vertices);
  gl::float_attribute(0, 3, sizeof(RockVertex), offsetof(RockVertex, position), false);
  const auto byte_attribute = [](int location, GLenum type, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, 4, type, GL_FALSE, sizeof(RockVertex),
                          std::bit_cast<void*>(offset));
  };
  byte_attribute(1, GL_BYTE, offsetof(RockVertex, normal));
  byte_attribute(2, GL_UNSIGNED_BYTE, offsetof(RockVertex, sky));
}

int RockBuffers::draw(int lod) const {
  const Level level =
      std::ranges::min(levels_, {}, [&](const Level& one) { return std::abs(one.lod - lod); });
  glBindVertexArray(layout_.id());
  glDrawElements(GL_TRIANGLES, level.indices, GL_UNSIGNED_INT,
                 std::bit_cast<void*>(level.first_index * sizeof(unsigned)));
  return level.indices / 3;
}

}  // namespace comarca
