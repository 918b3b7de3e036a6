// Opening TIFF files through libtiff, with none of the settings that the whole process shares.
#pragma once

#include <tiffio.h>
#include <memory>
#include "io/files.h"

namespace comarca {

using Tiff = std::unique_ptr<TIFF, decltype(&TIFFClose)>;

/// Opens a TIFF with libtiff's `mode`, or returns null. It prints no messages.
Tiff open_tiff(const fs::path& file, const char* mode);

/// The tags of a picture that GDAL ignores, or rounds to 8 bits.
struct TiffPictureTags {
  int orientation = 1;  ///< as in EXIF
  std::string icc_profile;
  /// The grey that each sample stands for in a palette or min-is-white image; else empty.
  std::vector<float> greys;
};

TiffPictureTags read_tiff_picture_tags(const fs::path& file);

}  // namespace comarca
