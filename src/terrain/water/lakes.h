#pragma once

#include "core/geometry/curve.h"
#include "core/geometry/field.h"
#include "terrain/base/constraints.h"
#include "terrain/hydrology/drainage.h"
#include "terrain/sketch/sketch.h"

namespace comarca {

struct Lake {
  double level;  ///< metres: the height at which it spills
  double area;   ///< square metres
  Path outline;  ///< the outer shore; the last point joins the first
};

struct Hollows {
  std::vector<Lake> lakes;
  Grid<int> lake_of;   ///< each cell's index in `lakes`, or -1
  Grid<float> filled;  ///< the heights with every hollow filled to its brim
};

/// Finds the hollows, and makes lakes of the largest `share` of those worth the name.
/// Whatever the share, those of sketched lakes become lakes, and those on sketched plains do not.
Hollows find_lakes(const Field& height, const Mask& outlets, double share,
                   const std::vector<std::shared_ptr<const Area>>& areas = {});

/// Each lake's level on its cells and on those around them, where its shore runs.
Grid<float> lake_levels(const Hollows& hollows);

}  // namespace comarca
