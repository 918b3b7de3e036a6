// The built-in ground textures. They are computed, and tile without a seam.
#pragma once

#include "core/picture.h"
#include "surface/layers.h"

namespace comarca {

constexpr int texture_size = 512;

struct GroundTexture {
  Picture colour;  ///< alpha is the height, by which layers interlock
  Picture normal;  ///< green is up
};

/// One for each kind. They are mixed from the same noises, so ask for all at once.
std::vector<GroundTexture> builtin_textures(const std::vector<Texture>& kinds);

/// The texture's mean colour in linear light, without making it.
glm::vec3 builtin_colour(Texture kind);

/// Four unrelated channels of cloudy noise, for shaders.
Picture noise_picture();

}  // namespace comarca
