// Merges the meshes of buildings into batches for drawing.
#pragma once

#include <memory>
#include <vector>

#include "models/buildings/buildings.h"

namespace comarca {

/// The merged mesh of all structures in one square of the map, which is drawn in one call.
struct BuildingBatch {
  Hash key;          ///< equal for batches with equal meshes
  Mesh mesh;         ///< the coarse vertices, followed by the fine ones if there are any
  int coarse_count;  ///< the number of coarse vertices
  glm::vec3 low;     ///< the bounding box, relative to the mesh's origin
  glm::vec3 high;
};

using BuildingBatches = std::vector<std::shared_ptr<const BuildingBatch>>;

/// A settlement, and the sampled ground that it stands on.
struct SettledGround {
  const SampledGround* ground;
  const Settlement* settlement;

  bool operator==(const SettledGround&) const = default;
};

/// Batches the structures of `lands`, each of which must lie inside the next. Only the first is
/// seen from close up, so only it gets fine meshes. Unchanged batches of `earlier` are reused.
BuildingBatches batch_buildings(const std::vector<SettledGround>& lands,
                                const BuildingModels& models, const BuildingBatches& earlier);

}  // namespace comarca
