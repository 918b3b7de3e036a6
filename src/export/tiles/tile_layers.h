// Chooses the tiles of each cell of a board.
#pragma once

#include "export/tiles/tileset.h"

namespace comarca {

struct TileLayer {
  const char* name;
  std::vector<int> tiles;  ///< for each cell, an index in the tileset, or -1
};

/// From the bottom up.
std::vector<TileLayer> choose_tiles(const Board& board, const Tileset& tileset);

}  // namespace comarca
