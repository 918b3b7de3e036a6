#pragma once

#include <tiffio.h>
#include <memory>
#include "formats/files.h"

namespace comarca {

constexpr ttag_t gdal_metadata_tag = 42112;
constexpr ttag_t gdal_no_data_tag = 42113;

using Tiff = std::unique_ptr<TIFF, decltype(&TIFFClose)>;

/// Null on failure. libtiff then knows the tags of GeoTIFF and GDAL, and prints nothing.
Tiff open_tiff(const fs::path& file, const char* mode);

}  // namespace comarca
