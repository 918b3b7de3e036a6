// Extends rivers that would stop short of the sea.
#pragma once

#include "terrain/base/constraints.h"

namespace comarca {

/// Drainage ends at the first cell under `sea_level`, which may be a puddle behind a beach. If
/// `river` ends in one, extends it over the lowest ground to the open sea nearby.
void extend_to_open_sea(River& river, const Field& ground, float sea_level);

/// Whether a river ends in water at sea level, which may be a puddle.
bool ends_in_the_sea(const River& river, const Field& ground, float sea_level);

}  // namespace comarca
