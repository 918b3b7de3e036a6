#include "viewer/render/scene/building_data.h"

#include <algorithm>
#include <map>

#include "core/base/parallel.h"
#include "core/pipeline/key.h"

namespace comarca {
namespace {

/// Merges the structures' coarse meshes and, if `is_near`, their fine ones after those.
BuildingBatch join_structures(Hash key, const std::vector<Structure>& structures, bool is_near) {
  BuildingBatch batch{key, {structures.front().origin, {}}, 0, glm::vec3(0), glm::vec3(0)};
  for (const Fineness fineness : {Fineness::coarse, Fineness::fine}) {
    batch.coarse_count = int(batch.mesh.vertices.size());
    if (fineness == Fineness::fine && !is_near) break;
    for (const Structure& structure : structures) batch.mesh.append(structure.build(fineness));
  }
  batch.mesh.vertices.shrink_to_fit();
  for (const Vertex& vertex : std::span(batch.mesh.vertices).first(batch.coarse_count)) {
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
