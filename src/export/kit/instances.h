// The transforms of a model's instances in a kit.
#pragma once

#include <glm/mat3x3.hpp>

#include "export/kit/kit.h"

namespace comarca {

/// Collects instances, and writes them sorted by chunk.
class KitInstances {
 public:
  explicit KitInstances(const Kit& kit);

  int chunk_columns() const { return chunks_.x; }
  void add(glm::dvec3 position, const glm::mat3& axes);
  /// Writes `node`.bin, and adds its `count`, `instances` and `chunks` to the manifest's `entry`.
  void write(const std::string& node, Json& entry) const;

 private:
  const Kit& kit_;
  glm::ivec2 chunks_;
  std::vector<std::vector<float>> matrices_;  ///< for each chunk, row-major 3 x 4 transforms
};

}  // namespace comarca
