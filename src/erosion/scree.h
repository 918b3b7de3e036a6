// Finds where scree (talus) lies. It changes no heights.
#pragma once

#include "erosion/erosion.h"

namespace comarca {

/// Marks the moderate slopes that lie below crags in the field `scree`, keeping any scree that is
/// there.
Land find_scree(Land land);

}  // namespace comarca
