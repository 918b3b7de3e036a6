// Meshes the zero set of a sampled signed distance field, by surface nets (Gibson 1998).
#pragma once

#include <glm/glm.hpp>
#include <vector>

namespace comarca {

/// Samples that are negative inside a solid. Those of one vertical column lie together.
struct Volume {
  glm::ivec3 size;
  std::vector<float> values;

  int index(glm::ivec3 at) const { return (at.z * size.x + at.x) * size.y + at.y; }
};

struct SurfaceNet {
  struct Vertex {
    glm::ivec3 cell;
    glm::vec3 inside;  ///< from 0 to 1 across its cell
    glm::vec3 gradient;
  };
  std::vector<Vertex> vertices;
  std::vector<unsigned> indices;  ///< triangles that are counter-clockwise from outside
};

/// The nets of volumes that share two layers of samples join without a gap or an overlap.
SurfaceNet surface_net(const Volume& volume);

}  // namespace comarca
