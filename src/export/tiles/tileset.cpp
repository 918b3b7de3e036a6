#include "export/tiles/tileset.h"

namespace comarca {

std::string BoardTile::name() const {
  if (role == Role::figure) return tile_figure_names[kind];
  if (role == Role::ground) return tile_ground_names[kind];
  if (role == Role::fringe) return std::string(tile_ground_names[kind]) + "_fringe";
  return role == Role::river ? "river" : role == Role::road ? "road" : "coast";
}

Sides without_hidden_corners(Sides around) {
  constexpr unsigned sides = 4;
  for (unsigned side = 0; side < sides; ++side) {
    if ((around & (1U << side | 1U << (side + 1) % sides)) != 0) around &= ~(1U << (sides + side));
  }
  return around;
}

Tileset::Tileset(CellShape cell_shape) : shape(cell_shape) {
  using enum BoardTile::Role;
  constexpr int width = 48;
  constexpr int hex_height = 56;
  const bool is_hex = shape == CellShape::hex;
  tile_size = {width, is_hex ? hex_height : width};
  row_pitch = is_hex ? hex_height * 3 / 4 : width;
  const auto add = [&](BoardTile::Role role, int first_kind, std::size_t kinds, unsigned first_form,
                       unsigned forms) {
    for (int kind = first_kind; kind < int(kinds); ++kind) {
      for (unsigned form = first_form; form < forms; ++form) {
        if (is_hex || form == without_hidden_corners(form)) tiles.push_back({role, kind, form});
      }
    }
  };
  const unsigned joints = is_hex ? 1U << 6U : 1U << 4U;
  const unsigned surroundings = is_hex ? joints : joints * joints;
  add(ground, 0, tile_ground_names.size(), 0, tile_variants);
  add(figure, 0, std::size_t(TileFigure::start), 0, tile_variants);
  add(figure, int(TileFigure::start), tile_figure_names.size(), 0, start_colours);
  add(river, 0, 1, 1, joints);
  add(road, 0, 1, 1, joints);
  add(coast, 0, 1, 1, surroundings);
  add(fringe, int(TileGround::sea), tile_ground_names.size(), 1, surroundings);
}

int Tileset::id_of(const BoardTile& tile) const {
  return int(std::ranges::lower_bound(tiles, tile.key(), {}, &BoardTile::key) - tiles.begin());
}

}  // namespace comarca
