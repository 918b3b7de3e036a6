#pragma once

#include "erosion/erosion.h"

namespace comarca {

/// Publishes `scree`, or adds to it: the moderate slopes that lie under crags.
Land find_scree(Land land);

}  // namespace comarca
