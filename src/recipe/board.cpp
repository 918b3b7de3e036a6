#include "recipe/board.h"

namespace comarca {

Params describe(CellParams& p) {
  using enum Rank;
  return {
      {"shape", "Shape", Choice(&p.shape, {"square", "hex"}),
       "Of the cells in `cells.json` and the tile map; see [Strategy and 2D maps](strategy.md).",
       main},
      {"columns", "Columns", &p.columns,
       "Cells from west to east. At 0 there are 64, but a tile map of squares is then the plain "
       "one of the forest grid.",
       main, within(0, most_cell_columns), "", slider(0, 160)},
  };
}

Params describe(StartParams& p) {
  return {{"count", "Starts", &p.count,
           "Places for players to begin, far apart and alike in flat land, fresh water and forest. "
           "An endless world has none.",
           Rank::main, within(0, 32), "", slider(0, 12)}};
}

}  // namespace comarca
