// Voids: heightmap samples without data, which are stored as NaN.
#pragma once

#include <optional>
#include "core/geometry/grid.h"

namespace comarca {

/// Returns the lowest value if it is an outlier far below all others, as an undeclared no-data
/// value would be.
std::optional<float> low_outlier(const Grid<float>& heights);

/// Coastal surveys often have no data at sea. Sets the voids connected to the edge to 0 m if more
/// than two thirds of the land that borders them is near sea level. Returns whether it did.
bool flood_coastal_voids(Grid<float>& metres);

/// Fills each void from the surrounding heights, by pull-push interpolation on a pyramid of means.
void fill_voids(Grid<float>& heights);

}  // namespace comarca
