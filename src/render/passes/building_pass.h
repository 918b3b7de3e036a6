#pragma once

#include "render/frame.h"

namespace comarca {

/// Castles, bridges, villages and walls.
void draw_buildings(const Pass& pass);

}  // namespace comarca
