#include "populate/rock/rock_mesh.h"

namespace comarca {

void RockMesh::append(const RockMesh& other) {
  for (const unsigned index : other.indices) indices.push_back(index + unsigned(vertices.size()));
  vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
}

void RockMesh::join_rows(int rows, int cols, bool is_closed) {
  const auto first = unsigned(std::ssize(vertices) - std::ptrdiff_t(rows) * cols);
  for (int row = 0; row + 1 < rows; ++row) {
    for (int col = 0; col < (is_closed ? cols : cols - 1); ++col) {
      const unsigned right = first + row * cols + col;
      const unsigned left = first + row * cols + (col + 1) % cols;
      indices.insert(indices.end(), {right, right + cols, left + cols, right, left + cols, left});
    }
  }
}

void RockMesh::find_normals() {
  std::vector<glm::vec3> sums(vertices.size(), glm::vec3(0));
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const glm::vec3 first = vertices[indices[i]].position;
    const glm::vec3 normal = glm::cross(vertices[indices[i + 1]].position - first,
                                        vertices[indices[i + 2]].position - first);
    for (std::size_t corner = i; corner < i + 3; ++corner) sums[indices[corner]] += normal;
  }
  for (std::size_t i = 0; i < sums.size(); ++i) vertices[i].set_normal(sums[i]);
}

void RockMesh::remove_hidden(const std::vector<bool>& is_hidden) {
  constexpr unsigned unused = ~0U;
  std::vector<unsigned> new_index(vertices.size(), unused);
  RockMesh kept;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    if (is_hidden[indices[i]] && is_hidden[indices[i + 1]] && is_hidden[indices[i + 2]]) continue;
    for (const unsigned old : {indices[i], indices[i + 1], indices[i + 2]}) {
      if (new_index[old] == unused) {
        new_index[old] = unsigned(kept.vertices.size());
        kept.vertices.push_back(vertices[old]);
      }
      kept.indices.push_back(new_index[old]);
    }
  }
  *this = std::move(kept);
}

}  // namespace comarca
