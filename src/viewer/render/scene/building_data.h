// Merges the meshes of buildings into batches for drawing.
#pragma once

#include <glm/gtc/type_precision.hpp>
#include <memory>
#include <vector>

#include "models/buildings/buildings.h"

namespace comarca {

/// A `Vertex` in half the memory.
struct BuildingVertex {
  glm::vec3 position;
  glm::u8vec4 normal;  ///< x, y and z from -1 at 0 to 1 at 254, and the `Finish`
  glm::u8vec4 colour;  ///< the square roots of the linear channels, and one unused byte
};

/// The merged mesh of all structures in one square of the map, which is drawn in one call.
struct BuildingBatch {
  Hash key;  ///< equal for batches with equal meshes
  glm::dvec3 origin;
  std::vector<BuildingVertex> vertices;  ///< the coarse ones, and then any fine ones
  int wall_count;    ///< the number of coarse vertices of field walls, which come first
  int coarse_count;  ///< the number of coarse vertices
  glm::vec3 low;     ///< the bounding box, relative to the origin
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
