// The further files that GDAL opens on account of a user's file, which must all be local.
#pragma once

#include "io/gis/gdal.h"

namespace comarca {

/// The files that a `.vrt` names, directly or through another, and the masks and overviews beside
/// any raster. Throws InputError if one is not a local file of an allowed format, or if a `.vrt`
/// asks for more than mosaicking and warping.
std::vector<NamedFile> files_named_by(const fs::path& file);

}  // namespace comarca
