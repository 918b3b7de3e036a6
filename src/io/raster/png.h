// Writing PNG files, whole or row by row, and reading their text chunks.
#pragma once

#include <map>

#include "core/geometry/picture.h"
#include "io/raster/rasters.h"

namespace comarca {

struct PngLayout {
  int cols;
  int rows;
  int channels;                               ///< 1 grey, 3 RGB, 4 RGBA
  int bits;                                   ///< 8 or 16
  std::map<std::string, std::string> text{};  ///< text chunks, by keyword
};

std::unique_ptr<RowWriter> open_png(const fs::path& file, const PngLayout& layout);

/// The bytes of a PNG file of the picture.
std::string encode_png(const Picture& picture);

/// Returns the text chunk with this keyword, or an empty string.
std::string read_png_text(const fs::path& file, const std::string& keyword);

}  // namespace comarca
