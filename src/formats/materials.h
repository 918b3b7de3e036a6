// The pictures that layers and species wear: built in, or the user's files.
#pragma once

#include "mesh/plants/sprites.h"
#include "surface/textures.h"

namespace comarca {

/// Without the layers' tints.
std::vector<GroundTexture> load_textures(const std::vector<Layer>& layers);

/// The texture's mean colour in linear light, with the tint.
glm::vec3 mean_colour(const LayerLook& look);

/// Without the species' tint.
SpriteView load_sprite(const SpeciesLook& look, int view);

/// Tufts of grass are grey, for a shader to dye. This makes them green for an engine.
constexpr Colour grass_dye(150, 180, 90);

Picture tinted(const Picture& picture, Colour tint);

}  // namespace comarca
