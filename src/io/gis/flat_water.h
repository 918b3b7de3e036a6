// Water in digital elevation models. Surveys measure a water body's flat surface, not its bed.
#pragma once

#include "terrain/base/import_params.h"

namespace comarca {

/// The water bodies found in a heightmap.
struct FlatWater {
  KnownWater known;  ///< lake levels are in metres here, and NaN outside lakes
  bool has_sea = false;
  bool has_polders;  ///< whether land under 0 m reaches the edge, behind a dyke
};

/// Finds the sea (at or below 0 m and connected to the edge) and the lakes (flat areas surrounded
/// by higher ground). Lowers the flat parts of both into a bed that approaches `depth` metres away
/// from the shore.
FlatWater dig_flat_water(Grid<float>& metres, float depth);

}  // namespace comarca
