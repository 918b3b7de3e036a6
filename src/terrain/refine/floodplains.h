// The marks that a river leaves on its valley's floor as it wanders.
#pragma once

#include "terrain/base/constraints.h"
#include "terrain/refine/reaches.h"

namespace comarca {

/// Adds the river's abandoned courses, and the low floodplain that its bends have cut into the
/// terrace. They lie only where `floors` is 1.
void add_floodplain(const River& river, const Field& floors, Seed seed, Reaches& channels);

}  // namespace comarca
