// The settings of a strategy game's board: its cells, and where its players start.
#pragma once

#include "core/pipeline/params.h"

namespace comarca {

enum class CellShape : std::uint8_t { square, hex };

/// `describe` gives their meanings and limits.
struct CellParams {
  CellShape shape = CellShape::square;
  int columns = 0;

  /// Whether the recipe asks for cells. If not, its tile map is the plain one of the forest grid.
  bool is_chosen() const { return columns > 0 || shape == CellShape::hex; }
};

/// The columns of cells, where the recipe gives no number.
constexpr int usual_cell_columns = 64;
constexpr int most_cell_columns = 512;

struct StartParams {
  int count = 0;
};

Params describe(CellParams& params);
Params describe(StartParams& params);

}  // namespace comarca
