// Placing tiles that have coordinates, and resampling those that lie on other grids.
#pragma once

#include "io/gis/tiles/tile.h"

namespace comarca {

/// A tile's place, with its first sample in the north-west.
Georeference north_up_place(const SourceTile& tile);

/// Lays tiles, which must all have a place, on the grid of the finest one. Sets each one's
/// `corner`, `extent` and `is_resampled`, and returns that grid with its first sample at corner 0.
Georeference place_by_coordinates(std::vector<SourceTile>& tiles, Findings& findings);

/// Like `read_rows`, for a tile that `is_resampled`. `first`, `end` and the rows are of `grid`.
void resample_rows(const SourceTile& tile, const ImportParams& import, const Georeference& grid,
                   glm::ivec2 first, glm::ivec2 end, Findings& findings, const TakeRow& take);

}  // namespace comarca
