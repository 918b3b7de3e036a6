// The scattered objects of a region.
#pragma once

#include "populate/scatter/objects.h"
#include "world/survey.h"

namespace comarca {

/// The objects of each scatter rule, in the recipe's order.
using ScatteredObjects = std::vector<Keyed<std::vector<Object>>>;

/// It remembers its last survey and results, so that a changed rule costs only itself. For one
/// thread at a time.
class ObjectScatterer {
 public:
  /// The objects in `area`, at height 0. The region must have its woods.
  ScatteredObjects scatter(const Region& region, const Box& area, Job& job);
  /// The objects of each rule that lie on `ground`, standing on it.
  std::vector<std::vector<Object>> objects_on(const Region& region, const SampledGround& ground,
                                              Job& job);

  Surveyor surveyor;

 private:
  ScatteredObjects last_;
};

}  // namespace comarca
