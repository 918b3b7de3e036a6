#include "analysis/cells/cells.h"
#include "export/map_picture.h"
#include "export/targets/targets.h"
#include "export/tiles/tile_painting.h"
#include "io/pictures/pictures.h"
#include "io/raster/png.h"
#include "recipe/param_json.h"

namespace comarca {
namespace {

/// A layer of Tiled's, whose tiles count from 1, with 0 for none.
Json tile_layer(std::size_t id, const char* name, glm::ivec2 size, const std::vector<int>& tiles) {
  Json data = Json::array();
  for (const int tile : tiles) data.push_back(tile + 1);
  return {{"type", "tilelayer"}, {"id", id},    {"name", name}, {"width", size.x},
          {"height", size.y},    {"x", 0},      {"y", 0},       {"opacity", 1},
          {"visible", true},     {"data", data}};
}

Json tileset_json(const Picture& sheet, glm::ivec2 tile_size, const Json& tiles) {
  return {{"firstgid", 1},
          {"name", "comarca"},
          {"image", "tileset.png"},
          {"imagewidth", sheet.cols()},
          {"imageheight", sheet.rows()},
          {"tilewidth", tile_size.x},
          {"tileheight", tile_size.y},
          {"tilecount", sheet.cols() / tile_size.x * (sheet.rows() / tile_size.y)},
          {"columns", sheet.cols() / tile_size.x},
          {"margin", 0},
          {"spacing", 0},
          {"tiles", tiles}};
}

Json map_json(glm::ivec2 size, glm::ivec2 tile_size, const Json& layers, const Json& tileset) {
  return {{"type", "map"},
          {"version", "1.8"},
          {"orientation", "orthogonal"},
          {"renderorder", "right-down"},
          {"width", size.x},
          {"height", size.y},
          {"tilewidth", tile_size.x},
          {"tileheight", tile_size.y},
          {"infinite", false},
          {"nextlayerid", layers.size() + 1},
          {"nextobjectid", 1},
          {"layers", layers},
          {"tilesets", Json::array({tileset})}};
}

/// One layer of seven kinds of tile, on the forest grid.
void write_plain_map(const ExportFolder& out, const Region& region) {
  const Grid<Tile> tiles = make_tile_map(region, out.lattice.box(), out.job);
  const glm::ivec2 size(tiles.cols(), tiles.rows());
  const Picture sheet = paint_tileset();
  std::vector<int> ids;
  for (const Tile tile : tiles) ids.push_back(int(tile));
  Json kinds = Json::array();
  for (const char* name : tile_names) kinds.push_back({{"id", kinds.size()}, {"type", name}});
  out.write("map.tmj", pretty_json(map_json(size, glm::ivec2(tile_pixels),
                                            Json::array({tile_layer(1, "land", size, ids)}),
                                            tileset_json(sheet, glm::ivec2(tile_pixels), kinds))));
  out.write("tileset.png", encode_png(sheet));
}

/// A point for each settlement and start, in a layer that is hidden at first.
Json places_layer(std::size_t id, const Board& board, const Tileset& tileset) {
  Json objects = Json::array();
  const auto add = [&](const std::string& name, const char* type, int cell) {
    const glm::ivec2 at = board.grid.coordinates(cell);
    const glm::ivec2 size = tileset.tile_size;
    const bool is_shifted = tileset.shape == CellShape::hex && at.y % 2 == 1;
    objects.push_back({{"id", objects.size() + 1},
                       {"name", name},
                       {"type", type},
                       {"point", true},
                       {"x", at.x * size.x + (is_shifted ? size.x : size.x / 2)},
                       {"y", at.y * tileset.row_pitch + size.y / 2},
                       {"width", 0},
                       {"height", 0},
                       {"rotation", 0},
                       {"visible", true}});
  };
  for (const CellSettlement& place : board.settlements)
    add(place.name, cell_settlement_names[int(place.kind)], place.cell);
  for (int player = 0; const int cell : board.starts)
    add(fmt::format("Start {}", ++player), "start", cell);
  return {{"type", "objectgroup"},
          {"id", id},
          {"name", "places"},
          {"x", 0},
          {"y", 0},
          {"opacity", 1},
          {"visible", false},
          {"draworder", "topdown"},
          {"objects", objects}};
}

void write_board_map(const ExportFolder& out, const Board& board) {
  const Tileset tileset(board.grid.shape);
  const glm::ivec2 size(board.grid.cols, board.grid.rows);
  const Picture sheet = paint_tile_sheet(tileset);
  Json layers = Json::array();
  for (const TileLayer& layer : choose_tiles(board, tileset))
    layers.push_back(tile_layer(layers.size() + 1, layer.name, size, layer.tiles));
  layers.push_back(places_layer(layers.size() + 1, board, tileset));
  Json tiles = Json::array();
  for (const BoardTile& tile : tileset.tiles) {
    tiles.push_back({{"id", tiles.size()}, {"type", tile.name()}});
    if (tile.role >= BoardTile::Role::river)
      tiles.back()["properties"] =
          Json::array({{{"name", "sides"}, {"type", "int"}, {"value", tile.form}}});
  }
  Json map =
      map_json(size, tileset.tile_size, layers, tileset_json(sheet, tileset.tile_size, tiles));
  map["nextobjectid"] = layers.back()["objects"].size() + 1;
  if (tileset.shape == CellShape::hex) {
    map.update({{"orientation", "hexagonal"},
                {"staggeraxis", "y"},
                {"staggerindex", "odd"},
                {"hexsidelength", tileset.tile_size.y / 2}});
  }
  out.write("map.tmj", map.dump() + "\n");
  out.write("tileset.png", encode_png(sheet));
}

}  // namespace

void write_tiled(const ExportFolder& out) {
  if (!out.wants("tiles")) return;
  const Region region = out.solve(out.lattice.box(), Effort::full);
  out.recipe.cells.is_chosen()
      ? write_board_map(out, make_board(region, out.lattice.box(), out.job))
      : write_plain_map(out, region);
}

}  // namespace comarca
