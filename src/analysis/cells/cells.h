// Divides a world into cells, and writes them as JSON or as text.
#pragma once

#include "analysis/cells/board.h"
#include "world/region.h"

namespace comarca {

/// The recipe's cells over `area`. The region must have its woods.
Board make_board(const Region& region, const Box& area, Job& job);

/// The text of `cells.json`. `floor` is the altitude of height 0.
std::string cells_json(const Board& board, double floor);

/// One line for each row, with a letter or else an emoji for each cell.
std::string cells_text(const Board& board, bool ascii);

}  // namespace comarca
