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
  double chunk_side() const { return side_; }
  void add(glm::dvec3 position, const glm::mat3& axes);
  /// Writes a file that is named as the `node` of the manifest's `entry`, and adds `count`,
  /// `instances` and `chunks` to that.
  void write(Json& entry) const;

 private:
  const Kit& kit_;
  double side_;  ///< metres
  glm::ivec2 chunks_;
  std::vector<std::vector<float>> matrices_;  ///< for each chunk, row-major 3 x 4 transforms
};

}  // namespace comarca
