// Finds the depressions in the terrain, and decides which become lakes.
#pragma once

#include "core/geometry/curve.h"
#include "core/geometry/field.h"
#include "terrain/base/constraints.h"
#include "terrain/hydrology/drainage.h"
#include "terrain/sketch/sketch.h"

namespace comarca {

/// A lake's surface and shore.
struct Lake {
  double level;  ///< metres: the height at which it spills
  double area;   ///< square metres
  Path outline;  ///< the outer shore; the last point joins the first
  Hash id = 0;   ///< identifies it from one revision to the next; 0 in a world that has none
};

/// The result of `find_lakes`.
struct Hollows {
  std::vector<Lake> lakes;
  Grid<int> lake_of;   ///< each cell's index in `lakes`, or -1
  Grid<float> filled;  ///< the heights with every depression filled to its spill level
};

/// Finds the depressions, ignores tiny and shallow ones, and makes lakes of the largest `share` of
/// the rest. Those in sketched lakes always become lakes, and those on sketched plains never do.
Hollows find_lakes(const Field& height, const Mask& outlets, double share,
                   const std::vector<std::shared_ptr<const Area>>& areas = {});

/// A raster of each lake's level, on its cells and one cell beyond, and `no_water` elsewhere.
Grid<float> lake_levels(const Hollows& hollows);

}  // namespace comarca
