// The mesh of a castle on levelled ground.
#pragma once

#include "models/mesh.h"
#include "populate/settlement/castles/castles.h"

namespace comarca {

/// Builds a castle that has no `ward` outline, for `build_castle`. It has one level of detail.
Mesh build_plateau_castle(const Castle& castle);

}  // namespace comarca
