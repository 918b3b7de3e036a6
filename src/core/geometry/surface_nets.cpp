#include "core/geometry/surface_nets.h"

#include <array>

namespace comarca {
namespace {

constexpr glm::ivec3 cube_corner(int index) { return {index % 2, index / 2 % 2, index / 4}; }

/// The vertex of a cell lies at the mean of the points where the surface crosses its edges.
SurfaceNet::Vertex vertex_of(glm::ivec3 cell, const std::array<float, 8>& corners) {
  SurfaceNet::Vertex vertex{cell, glm::vec3(0), glm::vec3(0)};
  float crossings = 0;
  for (int from = 0; from < 8; ++from) {
    for (int axis = 0, step = 1; axis < 3; ++axis, step *= 2) {
      if (cube_corner(from)[axis] == 1) continue;
      const float first = corners[from];
      const float second = corners[from + step];
      vertex.gradient[axis] += second - first;
      if ((first < 0) == (second < 0)) continue;
      glm::vec3 crossing = cube_corner(from);
      crossing[axis] = first / (first - second);
      vertex.inside += crossing;
      ++crossings;
    }
  }
  vertex.inside /= crossings;
  return vertex;
}

}  // namespace

SurfaceNet surface_net(const Volume& volume) {
  SurfaceNet net;
  std::vector<unsigned> vertex_in(volume.values.size());
  const glm::ivec3 strides(volume.size.y, 1, volume.size.x * volume.size.y);
  std::array<int, 8> offsets{};
  for (int i = 0; i < 8; ++i) offsets[i] = volume.index(cube_corner(i));

  const auto visit = [&](glm::ivec3 cell) {
    const int index = volume.index(cell);
    std::array<float, 8> corners{};
    for (int i = 0; i < 8; ++i) corners[i] = volume.values[index + offsets[i]];
    vertex_in[index] = unsigned(net.vertices.size());
    net.vertices.push_back(vertex_of(cell, corners));
    if (cell.x == 0 || cell.y == 0 || cell.z == 0) return;
    // Each crossed edge from the cell's first corner gives a quad between the four cells round it.
    for (int axis = 0, step = 1; axis < 3; ++axis, step *= 2) {
      if ((corners[0] < 0) == (corners[step] < 0)) continue;
      const int u = strides[(axis + (corners[0] < 0 ? 1 : 2)) % 3];
      const int v = strides[(axis + (corners[0] < 0 ? 2 : 1)) % 3];
      net.indices.insert(net.indices.end(),
                         {vertex_in[index], vertex_in[index - u], vertex_in[index - u - v],
                          vertex_in[index], vertex_in[index - u - v], vertex_in[index - v]});
    }
  };
  std::vector<int> counts(volume.size.y);
  for (int z = 0; z + 1 < volume.size.z; ++z) {
    for (int x = 0; x + 1 < volume.size.x; ++x) {
      // Most cells are wholly in or out. A count of each level's four samples finds the others
      // quickly.
      const float* column = &volume.values[volume.index({x, 0, z})];
      for (int y = 0; y < volume.size.y; ++y)
        counts[y] = int(column[y] < 0) + int(column[y + strides.x] < 0) +
                    int(column[y + strides.z] < 0) + int(column[y + strides.x + strides.z] < 0);
      for (int y = 0; y + 1 < volume.size.y; ++y) {
        if ((counts[y] + counts[y + 1]) % 8 != 0) visit({x, y, z});
      }
    }
  }
  return net;
}

}  // namespace comarca
