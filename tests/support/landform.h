// How much a heightmap is shaped like land that water has carved. It shares no code with the
// simulation that it judges.
#pragma once

#include "core/grid.h"

namespace comarca {

struct Landform {
  double trapped;    ///< share of the land in hollows that water cannot leave
  double concavity;  ///< the exponent by which channels flatten as they gather water
  double straight;   ///< share of channel cells on a ruler-straight run along the grid
};

Landform measure_landform(const Grid<float>& height, float sea_level);

}  // namespace comarca
