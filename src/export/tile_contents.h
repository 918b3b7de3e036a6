// Tells whether a tile of an export differs from the one that is in the folder already.
#pragma once

#include "export/raster_pass.h"

namespace comarca {

/// A hash of all that decides a tile's files, which a revision elsewhere leaves as it is. It does
/// not cover the copies of the recipe in them, or features.json, which lists the roads of all
/// tiles.
std::string contents_fingerprint(const ExportFolder& tile);

}  // namespace comarca
