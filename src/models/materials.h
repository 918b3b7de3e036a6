// Loading the textures of layers and the sprites of species, built in or from the user's files.
#pragma once

#include "models/plants/sprites.h"
#include "populate/layers/textures.h"

namespace comarca {

/// Returns one texture for each layer. A user's pictures keep their sizes. The layers' tints are
/// not applied.
std::vector<GroundTexture> load_textures(const std::vector<Layer>& layers);

/// The metres that one repeat of a layer's texture covers down the picture. Across it, that is the
/// layer's `tile_size`.
double tile_depth(const LayerLook& look, const GroundTexture& texture);

/// Resizes one of the pictures of every texture to one size, as a texture array needs. That is the
/// greatest width and height among them, unless a side would pass `longest_side`, or all together
/// `most_texels`.
void unify_sizes(std::vector<GroundTexture>& textures, Picture GroundTexture::*picture,
                 int longest_side, std::int64_t most_texels);

/// The mean of a texture's colours in linear RGB, whatever its alpha.
glm::vec3 mean_of_texture(const Picture& texture);

/// The mean colour of a layer's texture in linear RGB, with its tint applied.
glm::vec3 mean_colour(const LayerLook& look);

/// The views of a species' billboard, baked or from its picture, with a `count` of them from the
/// side to overhead. A file's keep its pixels, up to a sprite of `longest_side`. The species' tint
/// is not applied.
std::vector<SpriteView> load_sprites(const SpeciesLook& look, int count,
                                     int longest_side = sprite_size);

/// The `longest_side` of the sprites in an export.
constexpr int exported_sprite_size = 2048;

/// Grass textures are grey, and the viewer's shader colours them. Exports tint them with this
/// green.
constexpr Colour grass_dye(150, 180, 90);

/// Multiplies each pixel by `tint` in linear light, and keeps its alpha.
Picture tinted(const Picture& picture, glm::vec3 tint);
inline Picture tinted(const Picture& picture, Colour tint) {
  return tinted(picture, to_linear(tint));
}

}  // namespace comarca
