// Voids: heightmap samples without data, which are stored as NaN.
#pragma once

#include <optional>
#include "core/geometry/grid.h"

namespace comarca {

/// Returns the lowest value if it is an outlier far below all others, as an undeclared no-data
/// value would be.
std::optional<float> low_outlier(const Grid<float>& heights);

/// No dry land is lower, in metres.
constexpr float lowest_dry_land = -500;

/// Resampling blends an undeclared no-data value into the heights round it, which leaves a pit with
/// walls far steeper than any sea floor's. Makes such pits voids, and returns whether there were
/// any. `cell` is the metres between samples, or 0.
bool clear_blurred_voids(Grid<float>& metres, double cell);

/// Coastal surveys often have no data at sea. Sets the voids connected to the edge to 0 m if more
/// than two thirds of the land that borders them is near sea level. Returns whether it did.
bool flood_coastal_voids(Grid<float>& metres);

/// Fills each void from the surrounding heights, by pull-push interpolation on a pyramid of means.
void fill_voids(Grid<float>& heights);

}  // namespace comarca
