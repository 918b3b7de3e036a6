// Loading the textures of layers and the sprites of species, built in or from the user's files.
#pragma once

#include "models/plants/sprites.h"
#include "populate/layers/textures.h"

namespace comarca {

/// Returns one texture for each layer. The layers' tints are not applied.
std::vector<GroundTexture> load_textures(const std::vector<Layer>& layers);

/// The mean colour of a layer's texture in linear RGB, with its tint applied.
glm::vec3 mean_colour(const LayerLook& look);

/// One view of a species' billboard, baked or from its file. The species' tint is not applied.
SpriteView load_sprite(const SpeciesLook& look, int view);

/// Grass textures are grey, and the viewer's shader colours them. Exports tint them with this
/// green.
constexpr Colour grass_dye(150, 180, 90);

/// Multiplies each pixel by `tint` in linear light, and keeps its alpha.
Picture tinted(const Picture& picture, Colour tint);

}  // namespace comarca
