#pragma once

#include "mesh/mesh.h"
#include "settlement/castles.h"

namespace comarca {

Mesh build_plateau_castle(const Castle& castle);

}  // namespace comarca
