// Joining the textures of a user's model into one, so that it is drawn in one call.
#pragma once

#include "io/gltf/gltf.h"

namespace comarca {

/// Returns the atlas, and maps the parts' texture coordinates into it. A texture that repeats is
/// laid out as often as its widest triangle needs. Textures are reduced only if the atlas would
/// pass about 4096 by 4096 pixels.
Picture pack_atlas(std::vector<GltfPart>& parts);

}  // namespace comarca
