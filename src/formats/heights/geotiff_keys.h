#pragma once

#include "formats/heights/source.h"
#include "formats/raster/tiff.h"

namespace comarca {

/// Adds to `layout`, which has its size, what the tags of GeoTIFF and GDAL say of a band: its
/// place, unit, scale and voids. Without them, a world file beside it may give the place.
void read_geotiff_keys(const Tiff& tiff, const fs::path& file, int band, bool simple,
                       SourceLayout& layout);

}  // namespace comarca
