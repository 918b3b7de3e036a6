#include "export/map_picture.h"
#include "export/targets/targets.h"
#include "io/pictures/pictures.h"
#include "recipe/param_json.h"

namespace comarca {

void write_tiled(const ExportFolder& out) {
  const Region region = out.solve(out.lattice.box(), Effort::full);
  const Grid<Tile> tiles = make_tile_map(region, out.lattice.box(), out.job);
  const Picture tileset = paint_tileset();
  Json data = Json::array();
  for (const Tile tile : tiles) data.push_back(int(tile) + 1);
  Json kinds = Json::array();
  for (const char* name : tile_names) kinds.push_back({{"id", kinds.size()}, {"type", name}});
  const Json layer{
      {"type", "tilelayer"},    {"id", 1},     {"name", "land"}, {"width", tiles.cols()},
      {"height", tiles.rows()}, {"x", 0},      {"y", 0},         {"opacity", 1},
      {"visible", true},        {"data", data}};
  const Json set{{"firstgid", 1},
                 {"name", "comarca"},
                 {"image", "tileset.png"},
                 {"imagewidth", tileset.cols()},
                 {"imageheight", tileset.rows()},
                 {"tilewidth", tile_pixels},
                 {"tileheight", tile_pixels},
                 {"tilecount", kinds.size()},
                 {"columns", kinds.size()},
                 {"margin", 0},
                 {"spacing", 0},
                 {"tiles", kinds}};
  out.write("map.tmj", pretty_json({{"type", "map"},
                                    {"version", "1.8"},
                                    {"orientation", "orthogonal"},
                                    {"renderorder", "right-down"},
                                    {"width", tiles.cols()},
                                    {"height", tiles.rows()},
                                    {"tilewidth", tile_pixels},
                                    {"tileheight", tile_pixels},
                                    {"infinite", false},
                                    {"nextlayerid", 2},
                                    {"nextobjectid", 1},
                                    {"layers", Json::array({layer})},
                                    {"tilesets", Json::array({set})}}));
  out.write("tileset.png", encode_png(tileset));
}

}  // namespace comarca
