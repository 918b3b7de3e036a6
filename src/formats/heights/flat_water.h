// Surveys measure the surface of water, and not its bed.
#pragma once

#include "land/import_params.h"

namespace comarca {

struct FlatWater {
  KnownWater known;  ///< with its levels in metres, and NaN outside lakes
  bool has_sea = false;
};

/// Finds the sea, which is at or under 0 m and open to the edge, and the lakes, which are level and
/// have higher land round them. Digs a bed under both where they are flat, `depth` metres deep.
FlatWater dig_flat_water(Grid<float>& metres, float depth);

}  // namespace comarca
