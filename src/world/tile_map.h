// The world as a grid of tiles, one for each cell of the forest grid.
#pragma once

#include "world/region.h"

namespace comarca {

enum class Tile : std::uint8_t { soil, tree, castle, path, water, house, field };

inline constexpr std::array tile_names{"soil", "tree", "castle", "path", "water", "house", "field"};

/// The tiles whose middles lie in `area`.
Grid<Tile> make_tile_map(const Region& region, const Box& area, Job& job);

/// One row a line, with a space between cells.
std::string tile_text(const Grid<Tile>& tiles, bool ascii);

}  // namespace comarca
