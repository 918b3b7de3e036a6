#pragma once

#include "render/frame.h"

namespace comarca {

/// Castles and bridges.
void draw_buildings(const Pass& pass);

}  // namespace comarca
