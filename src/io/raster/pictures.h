// Reading, resizing and encoding 8-bit images, through stb.
#pragma once

#include "core/geometry/picture.h"
#include "io/files.h"

namespace comarca {

/// Throws InputError unless the file is a readable image, small enough for a texture.
void check_picture(const fs::path& file);
/// Reads an image as RGBA. Throws InputError if it cannot be decoded or fails `check_picture`.
Picture read_picture(const fs::path& file);

/// Resizes with a box filter, in linear light and weighted by alpha.
Picture resized(const Picture& picture, int cols, int rows);

/// Returns the contents of a PNG file.
std::string encode_png(const Picture& picture);

}  // namespace comarca
