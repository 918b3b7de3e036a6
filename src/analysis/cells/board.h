// A world as the cells of a strategy or 2D game. docs/strategy.md describes them.
#pragma once

#include "analysis/cells/cell_grid.h"
#include "terrain/climate/biomes.h"

namespace comarca {

enum class CellTerrain : std::uint8_t { sea, lake, plain, hills, mountain };
inline constexpr std::array cell_terrain_names{"sea", "lake", "plain", "hills", "mountain"};

/// A set of a cell's sides, with bit n for side n.
using Sides = unsigned;

struct Cell {
  CellTerrain terrain = CellTerrain::plain;
  Biome biome = Biome::grassland;
  float height = 0;  ///< metres: the mean of its land, or of the bed of its water
  // Shares of its land.
  float forest = 0;
  float farmland = 0;
  float snow = 0;
  float sand = 0;
  Sides river = 0;
  int downstream = -1;  ///< the cell that its river runs to
  Sides road = 0;

  bool is_water() const { return terrain <= CellTerrain::lake; }
};

/// A village or a castle on the board.
struct CellSettlement {
  enum class Kind : std::uint8_t { farm, village, town, castle };
  Kind kind;
  std::string name;
  int cell;
};
inline constexpr std::array cell_settlement_names{"farm", "village", "town", "castle"};

struct Board {
  CellGrid grid;
  std::vector<Cell> cells;
  std::vector<CellSettlement> settlements{};  ///< by their kinds, the greatest first
  std::vector<int> starts{};

  /// The greatest settlement in a cell, or null.
  const CellSettlement* settlement_in(int cell) const {
    const auto found = std::ranges::find(settlements, cell, &CellSettlement::cell);
    return found != settlements.end() ? &*found : nullptr;
  }
};

}  // namespace comarca
