// Ordinary pictures, through stb.
#pragma once

#include "core/picture.h"
#include "formats/files.h"

namespace comarca {

/// Throws an InputError unless the file is a picture of a size that can be used.
void check_picture(const fs::path& file);
Picture read_picture(const fs::path& file);

Picture resized(const Picture& picture, int cols, int rows);

/// The bytes of a PNG file.
std::string encode_png(const Picture& picture);

}  // namespace comarca
