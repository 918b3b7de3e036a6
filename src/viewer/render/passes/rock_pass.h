// The render pass for cliffs, caves, arches and waterfalls.
#pragma once

#include "viewer/render/frame.h"

namespace comarca {

/// Draws the pieces in the frustum, each with the level of detail that its distance needs.
void draw_rock(const Pass& pass);
/// Draws them into a shadow map, at one level of detail.
void cast_rock_shadows(const Pass& pass, int lod);
/// Blends the water of the waterfalls over all that is opaque.
void draw_waterfalls(const Pass& pass);

}  // namespace comarca
