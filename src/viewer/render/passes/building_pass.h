// The render pass for buildings.
#pragma once

#include "viewer/render/frame.h"

namespace comarca {

/// Draws the castles, bridges, villages and field walls in the frustum. Distant batches and shadow
/// maps use the coarse meshes.
void draw_buildings(const Pass& pass);

}  // namespace comarca
