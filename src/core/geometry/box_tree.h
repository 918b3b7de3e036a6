// Finds which of many boxes overlap a given one.
#pragma once

#include <vector>
#include "core/geometry/lattice.h"

namespace comarca {

/// A bounding volume hierarchy, split at the median of its longer side.
class BoxTree {
 public:
  BoxTree() = default;
  explicit BoxTree(const std::vector<Box>& boxes);

  /// The indices of the boxes that overlap `area`, in rising order.
  std::vector<int> overlapping(const Box& area) const;

 private:
  /// The middle node of a run of nodes stands for all of that run.
  struct Node {
    Box own;
    Box run;
    int index;
  };

  std::vector<Node> nodes_;
};

}  // namespace comarca
