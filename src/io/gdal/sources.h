// The heightmap readers that stand on GDAL.
#pragma once

#include "io/gis/readers/source.h"

namespace comarca {

/// Any raster that one of the allowed drivers reads.
Source open_raster(const fs::path& file, const ImportParams& import);

/// An `.hgt` tile. `name` is its name for GDAL, which may lie inside the archive `file`.
Source open_hgt(const fs::path& file, const std::string& name);

}  // namespace comarca
