// The built-in ground textures, which are procedural and tile seamlessly.
#pragma once

#include "core/geometry/picture.h"
#include "populate/layers/layers.h"

namespace comarca {

/// Texels along each side.
constexpr int texture_size = 512;

struct GroundTexture {
  Picture colour;  ///< alpha is the height, for height-based blending of layers
  Picture normal;  ///< a normal map with green up, as in OpenGL; alpha is the roughness
};

/// Generates a texture for each of `kinds`. They share their source noises, so one call for all is
/// faster than several.
std::vector<GroundTexture> builtin_textures(const std::vector<Texture>& kinds);

/// The mean colour of a built-in texture in linear light, without generating the texture.
glm::vec3 builtin_colour(Texture kind);

/// A tiling texture with four independent channels of value noise, for shaders.
Picture noise_picture();

}  // namespace comarca
