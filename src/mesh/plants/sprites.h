// Pictures of the built-in plants.
#pragma once

#include "core/picture.h"
#include "mesh/plants/models.h"

namespace comarca {

constexpr int sprite_size = 256;

/// A tree is baked from the side, from straight above, and evenly between.
constexpr int sprite_views = 4;

/// A picture spans this many of the plant's heights each way, centred on half its height.
constexpr float sprite_span = 1.2F;

struct SpriteView {
  Picture colour;
  Picture normal;  ///< x to the right, y up, z toward the viewer
};

SpriteView bake_tree(Sprite kind, int view);

/// The leaves of one spray, with its root at the middle of the bottom edge.
Picture bake_spray(Sprite kind);

/// Ground cover from the side, in the order of `cover_names`.
SpriteView bake_cover(int kind);

SpriteView bake_herb(Herb kind);

/// A user's picture, fitted into the frame and lit as a rounded crown.
SpriteView frame_picture(const Picture& fitted);

}  // namespace comarca
