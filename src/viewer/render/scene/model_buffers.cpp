#include "viewer/render/scene/model_buffers.h"

#include "io/gltf/gltf.h"
#include "viewer/render/scene/units.h"

namespace comarca {

ModelBuffers::ModelBuffers(const Model& model) : is_foliage_(model.is_foliage) {
  if (model.lods.empty()) return;
  std::vector<GltfVertex> vertices;
  std::vector<unsigned> indices;
  for (const Surface& surface : model.lods) {
    for (const unsigned index : surface.indices)
      indices.push_back(index + unsigned(vertices.size()));
    ends_.push_back(int(indices.size()));
    for (std::size_t i = 0; i < surface.positions.size(); ++i)
      vertices.push_back(
          {surface.positions[i], surface.normals[i], surface.uvs[i], surface.colours[i]});
  }
  glBindVertexArray(layout_.id());
  indices_.fill(GL_ELEMENT_ARRAY_BUFFER, indices);
  vertices_.fill(GL_ARRAY_BUFFER, vertices);
  gl::float_attribute(0, 3, sizeof(GltfVertex), offsetof(GltfVertex, position), false);
  gl::float_attribute(1, 3, sizeof(GltfVertex), offsetof(GltfVertex, normal), false);
  gl::float_attribute(2, 2, sizeof(GltfVertex), offsetof(GltfVertex, uv), false);
  gl::float_attribute(3, 3, sizeof(GltfVertex), offsetof(GltfVertex, colour), false);
  atlas_.fill(model.atlas, gl::Sampling::mipmapped);
}

void ModelBuffers::bind() const {
  glBindVertexArray(layout_.id());
  atlas_.bind(int(TextureUnit::atlas));
}

std::int64_t ModelBuffers::draw(int lod, int instances) const {
  const int first = lod > 0 ? ends_[lod - 1] : 0;
  const int count = ends_[lod] - first;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
  const auto* offset = reinterpret_cast<const void*>(first * sizeof(unsigned));
  glDrawElementsInstanced(GL_TRIANGLES, count, GL_UNSIGNED_INT, offset, instances);
  return std::int64_t(count / 3) * instances;
}

}  // namespace comarca
