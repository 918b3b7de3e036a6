// Reading, resizing and encoding 8-bit images.
#pragma once

#include "core/geometry/picture.h"
#include "io/files.h"

namespace comarca {

/// The extensions of the formats that can be read, in lower case and with their dots.
std::vector<std::string> picture_extensions();

/// What a picture's channels mean.
enum class PictureUse : std::uint8_t {
  colour,   ///< colours, which are converted to sRGB. Alpha is whatever data the file has there
  cut_out,  ///< the same, with alpha as coverage
  data      ///< numbers, such as a mask's or a normal map's, which are left as they are
};

/// Reads an image as RGBA, turned as its orientation says. An alpha of 0 throughout is unused, and
/// becomes opaque. Throws InputError if it cannot be decoded, or is too large for a texture.
Picture read_picture(const fs::path& file, PictureUse use = PictureUse::colour);

/// Reads a picture of a plant, without its clear margin. Throws InputError if it has no clear
/// background.
Picture read_plant_picture(const fs::path& file);

/// Resizes with a box filter, in linear light and weighted by alpha.
Picture resized(const Picture& picture, int cols, int rows);

/// Resizes a texture that tiles, with a tent filter. Alpha weighs nothing, and only `colour` is
/// averaged as light.
Picture resized_texture(const Picture& texture, glm::ivec2 size, PictureUse use);

/// The bytes of a PNG to go inside another file. Unlike `encode_png`, which is far quicker, it
/// gives the same bytes on every processor.
std::string embeddable_png(const Picture& picture);

}  // namespace comarca
