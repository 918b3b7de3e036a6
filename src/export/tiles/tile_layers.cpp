#include "export/tiles/tile_layers.h"

namespace comarca {
namespace {

constexpr float mostly = 0.5F;

TileGround land_ground(const Cell& cell) {
  using enum TileGround;
  constexpr std::array of_biome{snow,   tundra,  taiga,      meadow, grassland,
                                desert, savanna, rainforest, wetland};
  constexpr float sand_sea = 0.8F;  // less sand than this is a beach
  return cell.snow > mostly ? snow : cell.sand > sand_sea ? desert : of_biome[int(cell.biome)];
}

std::optional<TileFigure> relief_of(const Cell& cell, TileGround ground) {
  using enum TileFigure;
  constexpr float capped = 0.08F;  // of a mountain under snow
  const bool is_dry = ground == TileGround::desert;
  if (cell.terrain == CellTerrain::hills) return is_dry ? dunes : hills;
  if (cell.terrain != CellTerrain::mountain) return {};
  if (cell.snow > capped || ground == TileGround::snow) return snowy_mountain;
  return is_dry || ground == TileGround::savanna ? desert_mountain : mountain;
}

std::optional<TileFigure> plants_of(const Cell& cell, TileGround ground) {
  using enum TileFigure;
  constexpr float wooded = 0.3F;
  constexpr float dense = 0.6F;
  constexpr float farmed = 0.4F;
  if (cell.terrain == CellTerrain::mountain) return {};
  if (cell.farmland > farmed) return fields;
  if (cell.forest < wooded) return {};
  if (ground == TileGround::snow) return snowy_conifers;
  if (ground == TileGround::rainforest) return jungle;
  if (ground <= TileGround::savanna) return acacias;
  if (ground >= TileGround::taiga) return cell.forest > dense ? conifer_forest : conifers;
  return cell.forest > dense ? broadleaf_forest : broadleaves;
}

class TileChooser {
 public:
  TileChooser(const Board& board, const Tileset& tileset) : board_(board), tileset_(tileset) {
    for (int i = 0; i < board.grid.size(); ++i) {
      const Cell& cell = board.cells[i];
      const bool is_shallow = cell.terrain == CellTerrain::lake || land_round(i) != 0;
      grounds_.push_back(!cell.is_water() ? land_ground(cell)
                         : is_shallow     ? TileGround::sea
                                          : TileGround::deep_sea);
    }
  }

  int ground(int cell) const {
    return tileset_.id_of({BoardTile::Role::ground, int(grounds_[cell]), variant(cell)});
  }
  int coast(int cell) const {
    return joined(BoardTile::Role::coast, 0, board_.cells[cell].is_water() ? land_round(cell) : 0);
  }
  int river(int cell) const {
    const Cell& here = board_.cells[cell];
    const bool leaves = here.river != 0 && here.downstream < 0 && !here.is_water();
    const int outward = leaves ? board_.grid.side_toward(cell, -1) : -1;
    return joined(BoardTile::Role::river, 0,
                  here.river | (outward < 0 ? 0 : 1U << unsigned(outward)));
  }
  int road(int cell) const { return joined(BoardTile::Role::road, 0, board_.cells[cell].road); }
  int relief(int cell) const { return figure(cell, relief_of(board_.cells[cell], grounds_[cell])); }
  int plants(int cell) const { return figure(cell, plants_of(board_.cells[cell], grounds_[cell])); }
  int lower_fringe(int cell) const { return fringe(cell, 1); }
  int upper_fringe(int cell) const { return fringe(cell, 0); }

  int settlement(int cell) const {
    const CellSettlement* place = board_.settlement_in(cell);
    return place == nullptr ? -1
                            : figure(cell, TileFigure(int(TileFigure::farm) + int(place->kind)));
  }

  int start(int cell) const {
    const auto player = std::ranges::find(board_.starts, cell);
    if (player == board_.starts.end()) return -1;
    return tileset_.id_of({BoardTile::Role::figure, int(TileFigure::start),
                           unsigned(player - board_.starts.begin()) % start_colours});
  }

 private:
  static unsigned variant(int cell) { return unsigned(mix(0, cell) % tile_variants); }

  int figure(int cell, std::optional<TileFigure> kind) const {
    return kind ? tileset_.id_of({BoardTile::Role::figure, int(*kind), variant(cell)}) : -1;
  }

  int joined(BoardTile::Role role, int kind, Sides sides) const {
    return sides == 0 ? -1 : tileset_.id_of({role, kind, sides});
  }

  /// The sides, and a square's corners, beyond which lies a cell that `is_chosen`.
  template <class IsChosen>
  Sides around(int cell, IsChosen is_chosen) const {
    const CellGrid& grid = board_.grid;
    Sides found = 0;
    for (int side = 0; side < grid.sides(); ++side) {
      const int next = grid.neighbour(cell, side);
      if (next < 0) continue;
      found |= Sides(is_chosen(next)) << unsigned(side);
      const int corner =
          grid.shape == CellShape::square ? grid.neighbour(next, (side + 1) % grid.sides()) : -1;
      if (corner >= 0) found |= Sides(is_chosen(corner)) << unsigned(grid.sides() + side);
    }
    return grid.shape == CellShape::square ? without_hidden_corners(found) : found;
  }

  Sides land_round(int cell) const {
    return around(cell, [&](int other) { return !board_.cells[other].is_water(); });
  }

  /// The fringe of the last kind of ground round a cell, or with `skipped` 1, of the kind before
  /// it.
  int fringe(int cell, int skipped) const {
    for (auto kind = int(TileGround::snow); kind > int(grounds_[cell]); --kind) {
      const Sides sides = around(cell, [&](int other) { return int(grounds_[other]) == kind; });
      if (sides != 0 && skipped-- == 0) return joined(BoardTile::Role::fringe, kind, sides);
    }
    return -1;
  }

  const Board& board_;
  const Tileset& tileset_;
  std::vector<TileGround> grounds_;
};

}  // namespace

std::vector<TileLayer> choose_tiles(const Board& board, const Tileset& tileset) {
  const TileChooser chooser(board, tileset);
  std::vector<TileLayer> layers;
  for (const auto& [name, choose] : {std::pair("ground", &TileChooser::ground),
                                     {"coast", &TileChooser::coast},
                                     {"lower fringes", &TileChooser::lower_fringe},
                                     {"upper fringes", &TileChooser::upper_fringe},
                                     {"relief", &TileChooser::relief},
                                     {"plants", &TileChooser::plants},
                                     {"rivers", &TileChooser::river},
                                     {"roads", &TileChooser::road},
                                     {"settlements", &TileChooser::settlement},
                                     {"starts", &TileChooser::start}}) {
    layers.push_back({name, std::vector<int>(board.grid.size())});
    for (int cell = 0; cell < board.grid.size(); ++cell)
      layers.back().tiles[cell] = (chooser.*choose)(cell);
  }
  return layers;
}

}  // namespace comarca
