// The georeferencing and GDAL metadata of TIFF files.
#pragma once

#include "io/gis/source.h"
#include "io/raster/tiff.h"

namespace comarca {

/// Fills in a band's georeference, unit, scale and no-data value from the GeoTIFF and GDAL tags,
/// falling back on a world file (.tfw) for the georeference. `layout` must have its size already.
/// `simple` ignores GDAL's metadata, the world file and the vertical datum.
void read_geotiff_keys(const Tiff& tiff, const fs::path& file, int band, bool simple,
                       SourceLayout& layout);

}  // namespace comarca
