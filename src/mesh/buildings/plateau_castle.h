// The mesh of a castle on levelled ground.
#pragma once

#include "mesh/mesh.h"
#include "settlement/castles.h"

namespace comarca {

/// Builds a castle that has no `ward` outline, for `build_castle`. It has one level of detail.
Mesh build_plateau_castle(const Castle& castle);

}  // namespace comarca
