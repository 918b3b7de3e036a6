// The tiles that a board is drawn with, and their places in the generated tileset.
#pragma once

#include "analysis/cells/board.h"

namespace comarca {

/// What covers a cell. A later kind spreads a little over its earlier neighbours.
enum class TileGround : std::uint8_t {
  deep_sea,
  sea,
  desert,
  savanna,
  grassland,
  meadow,
  rainforest,
  wetland,
  taiga,
  tundra,
  snow
};
inline constexpr std::array tile_ground_names{"deep_sea",  "sea",    "desert",     "savanna",
                                              "grassland", "meadow", "rainforest", "wetland",
                                              "taiga",     "tundra", "snow"};

/// What stands on a cell.
enum class TileFigure : std::uint8_t {
  hills,
  dunes,
  mountain,
  snowy_mountain,
  desert_mountain,
  fields,
  broadleaves,
  broadleaf_forest,
  conifers,
  conifer_forest,
  snowy_conifers,
  acacias,
  jungle,
  farm,
  village,
  town,
  castle,
  start
};
inline constexpr std::array tile_figure_names{
    "hills",           "dunes",          "mountain",       "snowy_mountain",
    "desert_mountain", "fields",         "broadleaves",    "broadleaf_forest",
    "conifers",        "conifer_forest", "snowy_conifers", "acacias",
    "jungle",          "farm",           "village",        "town",
    "castle",          "start"};

/// Grounds and figures come in this many drawings.
constexpr int tile_variants = 4;
constexpr int start_colours = 8;

struct BoardTile {
  enum class Role : std::uint8_t { ground, figure, river, road, coast, fringe };
  Role role;
  int kind;  ///< the `TileGround` of a ground or a fringe, or the `TileFigure`
  /// The variant of a ground or a figure. For the others, the `Sides` that they join. A square's
  /// coast and fringe have four more bits, for the corner after each side.
  unsigned form;

  std::string name() const;
  auto key() const { return std::tuple(role, kind, form); }
};

/// Drops the corners that lie beside one of the sides, since those look the same with or without.
Sides without_hidden_corners(Sides around);

/// Every tile of one shape. A tile's number never depends on the world, so maps can share a
/// tileset.
class Tileset {
 public:
  explicit Tileset(CellShape cell_shape);

  int id_of(const BoardTile& tile) const;

  CellShape shape;
  glm::ivec2 tile_size;  ///< pixels
  int row_pitch;         ///< pixels from one row of a map to the next
  std::vector<BoardTile> tiles;
};

}  // namespace comarca
