#include "viewer/render/scene/building_data.h"

#include <algorithm>
#include <map>

#include "core/base/parallel.h"
#include "core/pipeline/key.h"

namespace comarca {
namespace {

BuildingVertex packed(const Vertex& vertex) {
  return {vertex.position,
          {vertex.normal * 127.0F + 127.5F, int(vertex.finish)},
          {glm::sqrt(glm::clamp(vertex.colour, 0.0F, 1.0F)) * 255.0F + 0.5F, 0}};
}

/// Merges the structures' coarse meshes and, if `is_near`, their fine ones after those.
BuildingBatch join_structures(Hash key, const std::vector<Structure>& structures, bool is_near) {
  Mesh mesh{structures.front().origin, {}};
  BuildingBatch batch{key, mesh.origin, {}, 0, 0, glm::vec3(0), glm::vec3(0)};
  for (const bool walls : {true, false}) {
    for (const Structure& structure : structures) {
      if ((structure.kind == "walls") == walls) mesh.append(structure.build(Fineness::coarse));
    }
    (walls ? batch.wall_count : batch.coarse_count) = int(mesh.vertices.size());
  }
  if (is_near) {
    for (const Structure& structure : structures) mesh.append(structure.build(Fineness::fine));
  }
  batch.vertices.resize(mesh.vertices.size());
  std::ranges::transform(mesh.vertices, batch.vertices.begin(), packed);
  for (const Vertex& vertex : std::span(mesh.vertices).first(batch.coarse_count)) {
    batch.low = glm::min(batch.low, vertex.position);
    batch.high = glm::max(batch.high, vertex.position);
  }
  return batch;
}

}  // namespace

BuildingBatches batch_buildings(const std::vector<SettledGround>& lands,
                                const BuildingModels& models, const BuildingBatches& earlier) {
  constexpr double batch_side = 512;  // metres
  std::map<std::pair<int, int>, std::vector<Structure>> squares;
  for (std::size_t i = 0; i < lands.size(); ++i) {
    for (Structure& structure : structures_on(*lands[i].ground, *lands[i].settlement, models)) {
      const glm::dvec2 place = on_map(structure.origin);
      if (i > 0 && lands[i - 1].ground->lattice.box().contains(place)) continue;
      squares[{floor_to_int(place.x / batch_side), floor_to_int(place.y / batch_side)}].push_back(
          std::move(structure));
    }
  }
  BuildingBatches batches(squares.size());
  parallel_for(int(batches.size()), [&](int i) {
    const std::vector<Structure>& structures = std::next(squares.begin(), i)->second;
    const bool is_near =
        lands.front().ground->lattice.box().contains(on_map(structures.front().origin));
    const Hash key = key_of(structures, is_near);
    const auto same = std::ranges::find(earlier, key, &BuildingBatch::key);
    batches[i] =
        same != earlier.end()
            ? *same
            : std::make_shared<const BuildingBatch>(join_structures(key, structures, is_near));
  });
  return batches;
}

}  // namespace comarca
