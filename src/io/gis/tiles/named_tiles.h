// Placing tiles that have no coordinates, by their names and their edges.
#pragma once

#include "io/gis/tiles/tile.h"

namespace comarca {

/// The most samples between two tiles of a mosaic.
constexpr double farthest_tile = 1e7;

/// Sets each tile's `corner`. The numbers in the names count columns from the west and rows from
/// the north, unless the tiles' edges meet only in another arrangement: surveys count rows from the
/// south, and some programs put the row first.
void place_by_names(std::vector<SourceTile>& tiles, const ImportParams& import, Findings& findings);

}  // namespace comarca
