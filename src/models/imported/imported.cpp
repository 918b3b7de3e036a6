#include "models/imported/imported.h"

#include <meshoptimizer.h>

#include "models/imported/atlas.h"

namespace comarca {
namespace {

/// The vertices that `indices` use, as a mesh.
Surface surface_of(const std::vector<GltfVertex>& vertices, std::vector<unsigned> indices) {
  std::vector<GltfVertex> used(vertices.size());
  used.resize(meshopt_optimizeVertexFetch(used.data(), indices.data(), indices.size(),
                                          vertices.data(), vertices.size(), sizeof(GltfVertex)));
  Surface surface;
  for (const GltfVertex& vertex : used) {
    surface.positions.push_back(vertex.position);
    surface.normals.push_back(vertex.normal);
    surface.uvs.push_back(vertex.uv);
    surface.colours.push_back(vertex.colour);
  }
  surface.indices = std::move(indices);
  return surface;
}

/// What a level of detail aims for.
struct Reduction {
  std::size_t divisor;  ///< of the triangles
  std::size_t most_triangles;
  float error;  ///< as a share of the model's size
};

/// Edges are collapsed within the error. Seams and loose leaves stop that, so a mesh that is still
/// too large is clustered instead.
std::vector<unsigned> reduced(const std::vector<GltfVertex>& vertices,
                              const std::vector<unsigned>& indices, Reduction aim) {
  const float* positions = &vertices.front().position.x;
  std::vector<unsigned> fewer(indices.size());
  const std::size_t target = 3 * std::min(indices.size() / 3 / aim.divisor, aim.most_triangles);
  std::size_t count =
      meshopt_simplify(fewer.data(), indices.data(), indices.size(), positions, vertices.size(),
                       sizeof(GltfVertex), target, aim.error, 0, nullptr);
  if (count > 3 * aim.most_triangles) {
    count = meshopt_simplifySloppy(fewer.data(), indices.data(), indices.size(), positions,
                                   vertices.size(), sizeof(GltfVertex), 3 * aim.most_triangles, 1,
                                   nullptr);
  }
  fewer.resize(count);
  return count > 0 ? fewer : indices;
}

std::pair<glm::vec3, glm::vec3> bounds_under(const std::vector<GltfVertex>& vertices,
                                             float ceiling) {
  glm::vec3 low(std::numeric_limits<float>::max());
  glm::vec3 high = -low;
  for (const GltfVertex& vertex : vertices) {
    if (vertex.position.y > ceiling) continue;
    low = glm::min(low, vertex.position);
    high = glm::max(high, vertex.position);
  }
  return {low, high};
}

/// Stands the vertices on the origin, 1 m high, and returns the radius of their foot.
float stand_on_origin(std::vector<GltfVertex>& vertices, Pivot pivot) {
  constexpr float flattest = 0.05F;     // height over width
  constexpr float foot_height = 0.04F;  // heights
  const auto [low, high] = bounds_under(vertices, std::numeric_limits<float>::max());
  const glm::vec3 size = high - low;
  const float height = std::max(size.y, flattest * std::max(size.x, size.z));
  const auto [foot_low, foot_high] = bounds_under(vertices, low.y + foot_height * height);
  const glm::vec3 origin =
      at_height(on_map(pivot == Pivot::trunk ? foot_low + foot_high : low + high) / 2.0F, low.y);
  for (GltfVertex& vertex : vertices) vertex.position = (vertex.position - origin) / height;
  return std::min(foot_high.x - foot_low.x, foot_high.z - foot_low.z) / 2 / height;
}

}  // namespace

Model import_model(const fs::path& file, Pivot pivot) {
  constexpr std::array<Reduction, model_lods - 1> reductions{{{3, 4000, 0.01F}, {12, 400, 0.04F}}};
  constexpr float widest_trunk = 0.12F;  // radius, in heights. A wider plant is a bush
  std::vector<GltfPart> parts = read_gltf(file).parts;
  Model model{{}, pack_atlas(parts)};
  model.is_foliage = std::ranges::any_of(model.atlas, [](Rgba pixel) { return pixel.a < 128; });
  std::vector<GltfVertex> corners;
  for (const GltfPart& part : parts)
    corners.insert(corners.end(), part.corners.begin(), part.corners.end());
  if (const float foot = stand_on_origin(corners, pivot); foot < widest_trunk)
    model.trunk_radius = foot;

  std::vector<unsigned> indices(corners.size());
  std::vector<GltfVertex> vertices(meshopt_generateVertexRemap(
      indices.data(), nullptr, corners.size(), corners.data(), corners.size(), sizeof(GltfVertex)));
  meshopt_remapVertexBuffer(vertices.data(), corners.data(), corners.size(), sizeof(GltfVertex),
                            indices.data());
  model.lods.push_back(surface_of(vertices, indices));
  for (const Reduction aim : reductions)
    model.lods.push_back(surface_of(vertices, reduced(vertices, indices, aim)));
  return model;
}

}  // namespace comarca
