// How much a heightmap is shaped like land that water has carved. It shares no code with the
// simulation that it judges.
#pragma once

#include "core/geometry/grid.h"
#include "populate/ground/sampled_ground.h"

namespace comarca {

struct Landform {
  double trapped;    ///< share of the land in hollows that water cannot leave
  double concavity;  ///< the exponent by which channels flatten as they gather water
  double straight;   ///< share of channel cells on a ruler-straight run along the grid
};

/// The range of `concavity` for every world. Noise that no water has shaped measures about 0, and
/// real rivers reach 0.6. Our lowlands lie in the lower half, and our mountains in the upper.
constexpr double least_concavity = 0.1;
constexpr double most_concavity = 0.6;

Landform measure_landform(const Grid<float>& height, float sea_level);

struct Hillsides {
  double comb;       ///< how much more the ground bends across the fall line than along it
  double median;     ///< slope, in degrees
  double ninetieth;  ///< percentile of the slope
};

Hillsides measure_hillsides(const SampledGround& ground, float sea_level);

}  // namespace comarca
