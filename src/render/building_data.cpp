#include "render/building_data.h"

#include <algorithm>
#include <map>

#include "core/key.h"
#include "core/parallel.h"

namespace comarca {
namespace {

BuildingBatch join_structures(Hash key, const std::vector<Structure>& structures) {
  BuildingBatch batch{key, {structures.front().origin, {}}, 0, glm::vec3(0), glm::vec3(0)};
  for (const Fineness fineness : {Fineness::coarse, Fineness::fine}) {
    batch.coarse_count = int(batch.mesh.vertices.size());
    for (const Structure& structure : structures) batch.mesh.append(structure.build(fineness));
  }
  for (const Vertex& vertex : std::span(batch.mesh.vertices).first(batch.coarse_count)) {
    batch.low = glm::min(batch.low, vertex.position);
    batch.high = glm::max(batch.high, vertex.position);
  }
  return batch;
}

}  // namespace

BuildingBatches batch_buildings(const Ground& ground, const Settlement& settlement,
                                const BuildingBatches& earlier) {
  constexpr double batch_side = 512;  // metres
  std::map<std::pair<int, int>, std::vector<Structure>> squares;
  for (Structure& structure : structures_on(ground, settlement)) {
    const glm::dvec2 cell = on_map(structure.origin) / batch_side;
    squares[{floor_to_int(cell.x), floor_to_int(cell.y)}].push_back(std::move(structure));
  }
  BuildingBatches batches(squares.size());
  parallel_for(int(batches.size()), [&](int i) {
    const std::vector<Structure>& structures = std::next(squares.begin(), i)->second;
    const Hash key = key_of(structures);
    const auto same = std::ranges::find(earlier, key, &BuildingBatch::key);
    batches[i] = same != earlier.end()
                     ? *same
                     : std::make_shared<const BuildingBatch>(join_structures(key, structures));
  });
  return batches;
}

}  // namespace comarca
