// Finds where scree (talus) lies. It changes no heights.
#pragma once

#include "terrain/erosion/erosion.h"

namespace comarca {

/// Marks the moderate slopes that lie below crags in the field `scree`, keeping any scree that is
/// there.
ErodedHeights find_scree(ErodedHeights land);

}  // namespace comarca
