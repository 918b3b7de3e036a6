// Paints the tiles, the tileset, and a whole board.
#pragma once

#include "core/geometry/picture.h"
#include "export/tiles/tile_layers.h"

namespace comarca {

Picture paint_tile(const BoardTile& tile, const Tileset& tileset);

constexpr int tileset_columns = 32;

/// All tiles in their order, row by row.
Picture paint_tile_sheet(const Tileset& tileset);

/// The board as Tiled would draw it, with its tiles reduced to fit `longest_side` pixels.
Picture paint_board(const Board& board, int longest_side);

}  // namespace comarca
