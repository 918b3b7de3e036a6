// Samples without data, which are NaN.
#pragma once

#include <optional>
#include "core/grid.h"

namespace comarca {

/// The lowest value, if it lies far under all others.
std::optional<float> lone_lowest(const Grid<float>& heights);

/// Surveys of a coast often have no data at sea. Voids that are open to the edge become 0 m if the
/// land that borders them lies about there. Returns whether they did.
bool flood_coastal_voids(Grid<float>& metres);

/// Gives each void the height of the land round it, from a pyramid of means.
void fill_voids(Grid<float>& heights);

}  // namespace comarca
