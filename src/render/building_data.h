#pragma once

#include <memory>
#include <vector>

#include "mesh/buildings/buildings.h"

namespace comarca {

/// All that is built in one square of the map, to be drawn in one call.
struct BuildingBatch {
  Hash key;
  Mesh mesh;  ///< the coarse vertices, and then the fine ones
  int coarse_count;
  glm::vec3 low;  ///< its bounds, from the mesh's origin
  glm::vec3 high;
};

using BuildingBatches = std::vector<std::shared_ptr<const BuildingBatch>>;

/// Those of the `earlier` batches that have not changed are kept.
BuildingBatches batch_buildings(const Ground& ground, const Settlement& settlement,
                                const BuildingBatches& earlier);

}  // namespace comarca
