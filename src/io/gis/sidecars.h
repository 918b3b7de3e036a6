// The files beside a heightmap that say where it lies and how to read it.
#pragma once

#include "io/files.h"

namespace comarca {

/// Those that exist: world files, projections, headers, masks and GDAL's own notes.
std::vector<fs::path> sidecars_of(const fs::path& heightmap);

/// Whether a file's extension is that of a world file.
bool is_world_file(const fs::path& file);

}  // namespace comarca
