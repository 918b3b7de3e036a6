// Bakes the sprites (billboard textures) of the built-in plants, on the CPU.
#pragma once

#include "core/geometry/picture.h"
#include "models/plants/models.h"

namespace comarca {

constexpr int sprite_size = 256;  ///< pixels a side

/// The number of views baked of each tree, at even steps of elevation from the side to overhead.
constexpr int sprite_views = 4;

/// A sprite's width and height, in heights of its plant. It is centred on half the plant's height.
constexpr float sprite_span = 1.2F;

/// The colour and normal maps of a plant, seen from one direction.
struct SpriteView {
  Picture colour;
  Picture normal;    ///< x to the right, y up, z toward the viewer
  float spread = 1;  ///< how many times wider the plant is than the sprite shows it
};

/// Gives fully transparent pixels the picture's mean colour, so that filtering leaves no dark
/// fringe.
void bleed_colour(Picture& picture);

/// `view` runs from 0, the side view, to `sprite_views` - 1, the view from above.
SpriteView bake_tree(Sprite kind, int view);

/// The texture of one foliage card, with the spray's root at the middle of the bottom edge.
Picture bake_spray(Sprite kind);

/// The side view of a kind of ground cover. `kind` is an index into `cover_names`.
SpriteView bake_cover(int kind);

SpriteView bake_herb(Herb kind);

/// Makes a sprite of a user's picture, with the normals of a rounded crown. The picture must
/// already be scaled to fit `side` pixels; it is centred, and stood on the sprite's ground line.
SpriteView frame_picture(const Picture& fitted, int side);

}  // namespace comarca
