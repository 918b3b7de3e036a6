// Opening TIFF files through libtiff.
#pragma once

#include <tiffio.h>
#include <memory>
#include "io/files.h"

namespace comarca {

constexpr ttag_t gdal_metadata_tag = 42112;
constexpr ttag_t gdal_no_data_tag = 42113;

using Tiff = std::unique_ptr<TIFF, decltype(&TIFFClose)>;

/// Opens a TIFF with libtiff's `mode`, or returns null. The first call registers the GeoTIFF and
/// GDAL tags, and silences libtiff's messages.
Tiff open_tiff(const fs::path& file, const char* mode);

}  // namespace comarca
