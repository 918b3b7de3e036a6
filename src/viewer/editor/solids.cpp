#include "viewer/editor/solids.h"

namespace comarca {
namespace {

class SolidCollector {
 public:
  explicit SolidCollector(const Box& area) : area_(area) {}

  void add(const BuildingBatch& batch) {
    if (!reaches(batch.origin, batch.low, batch.high)) return;
    const int count = int(batch.vertices.size());
    for (int i = batch.coarse_count < count ? batch.coarse_count : 0; i < count; i += 3)
      add(batch.origin, batch.vertices[i].position, batch.vertices[i + 1].position,
          batch.vertices[i + 2].position);
  }

  void add(const RockPiece& piece) {
    const glm::dvec3 origin = at_height(piece.origin, 0.0);
    if (piece.kind == RockPiece::Kind::waterfall || !reaches(origin, piece.low, piece.high)) return;
    const RockMesh& mesh = piece.levels[piece.levels[0].indices.empty() ? 1 : 0];
    const auto corner = [&](std::size_t i) { return mesh.vertices[mesh.indices[i]].position; };
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
      add(origin, corner(i), corner(i + 1), corner(i + 2));
  }

  void add(const ObjectBatch& batch) {
    if (!batch.slot.is_solid) return;
    const glm::dvec3 origin = at_height(batch.instances->origin, 0.0);
    const Surface& mesh = batch.model->lods[1];
    const float widest = batch.radius * batch.instances->tallest;
    for (const ObjectChunks::Chunk& chunk : batch.instances->chunks) {
      if (!reaches(origin, chunk.low - widest, chunk.high + widest)) continue;
      for (const ObjectInstance& one : chunk.instances) {
        if (!reaches(origin, one.foot - batch.radius * one.height,
                     one.foot + batch.radius * one.height))
          continue;
        const glm::mat3 axes = Object{{}, one.lean, one.height, 360 * one.rotation, 0}.axes();
        const auto corner = [&](std::size_t i) {
          return one.foot + axes * mesh.positions[mesh.indices[i]];
        };
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
          add(origin, corner(i), corner(i + 1), corner(i + 2));
      }
    }
  }

  std::vector<SolidTriangle> triangles;

 private:
  bool reaches(glm::dvec3 origin, glm::dvec3 low, glm::dvec3 high) const {
    return area_.overlaps({on_map(origin + low), on_map(origin + high)});
  }

  void add(glm::dvec3 origin, glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) {
    if (!reaches(origin, glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c))) return;
    const glm::dvec3 normal = glm::cross(b - a, c - a);
    if (glm::length(normal) > 0)
      triangles.push_back({{a + origin, b + origin, c + origin}, glm::normalize(normal)});
  }

  Box area_;
};

}  // namespace

std::vector<SolidTriangle> solids_in(const SceneData& scene, const Box& area) {
  SolidCollector collector(area);
  for (const auto& batch : scene.buildings) collector.add(*batch);
  for (const RockPiece& piece : scene.world.rock) collector.add(piece);
  for (const ObjectBatch& batch : scene.objects) collector.add(batch);
  return std::move(collector.triangles);
}

}  // namespace comarca
