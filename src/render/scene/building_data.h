#pragma once

#include <memory>
#include <vector>

#include "mesh/buildings/buildings.h"

namespace comarca {

/// All that is built in one square of the map, to be drawn in one call.
struct BuildingBatch {
  Hash key;
  Mesh mesh;  ///< the coarse vertices, and then the fine ones, if it has any
  int coarse_count;
  glm::vec3 low;  ///< its bounds, from the mesh's origin
  glm::vec3 high;
};

using BuildingBatches = std::vector<std::shared_ptr<const BuildingBatch>>;

struct BuiltLand {
  const Ground* ground;
  const Settlement* settlement;

  bool operator==(const BuiltLand&) const = default;
};

/// Each of the `lands` lies inside the next, and only the first is seen from near by. Those of the
/// `earlier` batches that have not changed are kept.
BuildingBatches batch_buildings(const std::vector<BuiltLand>& lands,
                                const BuildingBatches& earlier);

}  // namespace comarca
