// The world as a grid of tiles, one for each cell of the forest grid.
#pragma once

#include "world/region.h"

namespace comarca {

enum class Tile : std::uint8_t { soil, tree, castle, path, water, house, field };

inline constexpr std::array tile_names{"soil", "tree", "castle", "path", "water", "house", "field"};

/// Classifies the tiles whose centres lie in `area`.
Grid<Tile> make_tile_map(const Region& region, const Box& area, Job& job);

/// The tiles as text: one line for each row, with spaces between tiles, which are emoji unless
/// `ascii` is set.
std::string tile_text(const Grid<Tile>& tiles, bool ascii);

}  // namespace comarca
