// Unity, Unreal, Godot and Tiled. Each IMPORT.md is a template in assets/import.
#include <fmt/args.h>
#include <fmt/format.h>

#include "core/assets.h"
#include "io/export/targets.h"
#include "io/map_picture.h"
#include "io/materials.h"
#include "io/param_json.h"
#include "io/pictures.h"

namespace comarca {
namespace {

void write_unity_assets(const ExportFolder& out) {
  const Box box = out.lattice.box();
  const MapParams& map = out.recipe.map;
  Json manifest{{"resolution", out.lattice.cols},
                {"size", {{"x", box.size().x}, {"y", map.relief}, {"z", box.size().y}}},
                {"position", {{"x", box.low.x}, {"y", map.floor}, {"z", -box.high.y}}},
                {"layers", Json::array()},
                {"species", Json::array()},
                {"details", Json::array()}};
  for (const Layer& layer : out.wants("layers") ? out.recipe.layers : std::vector<Layer>()) {
    const GroundTexture texture = load_texture(layer.look);
    Picture colour = tinted(texture.colour, layer.look.tint);
    for (Rgba& pixel : colour) pixel.a = 16;  // Unity reads alpha as smoothness
    out.write("textures/" + layer.name + "_colour.png", encode_png(colour));
    out.write("textures/" + layer.name + "_normal.png", encode_png(texture.normal));
    manifest["layers"].push_back({{"name", layer.name}, {"size", layer.look.tile_size}});
  }
  for (const Species& species :
       out.wants("trees") ? out.recipe.trees.species : std::vector<Species>()) {
    out.write("textures/tree_" + species.name + ".png",
              encode_png(tinted(load_sprite(species.look, 0).colour, species.look.tint)));
    manifest["species"].push_back({{"name", species.name}, {"size", species.look.height}});
  }
  for (int i = 0; i < std::ssize(cover_names) && out.wants("cover"); ++i) {
    const Colour dye = i == 0 ? Colour(150, 180, 90) : Colour(255);
    out.write(fmt::format("textures/detail_{}.png", cover_names[i]),
              encode_png(tinted(bake_cover(i).colour, dye)));
    manifest["details"].push_back({{"name", cover_names[i]}, {"size", 0.5}});
  }
  out.write("unity.json", pretty_json(manifest));
}

}  // namespace

void write_import_guide(const ExportFolder& out) {
  const MapParams& map = out.recipe.map;
  const Lattice& lattice = out.lattice;
  const Box box = lattice.box();
  fmt::dynamic_format_arg_store<fmt::format_context> figures;
  for (const auto& [name, value] : std::initializer_list<std::pair<const char*, double>>{
           {"samples", lattice.cols},
           {"cells", lattice.cols - 1},
           {"width", box.size().x},
           {"depth", box.size().y},
           {"relief", map.relief},
           {"floor", map.floor},
           {"top", map.floor + map.relief},
           {"sea", map.floor + map.relief * out.recipe.water.sea_level},
           {"west", box.low.x},
           {"north", box.low.y},
           {"unity_z", 0 - box.high.y},
           {"cell_width", lattice.cell_size().x},
           {"cell_depth", lattice.cell_size().y},
           {"square_cell", lattice_over(box, lattice.cols).spacing},
           {"west_cm", 100 * box.low.x},
           {"north_cm", 100 * box.low.y},
           {"cell_width_cm", 100 * lattice.cell_size().x},
           {"cell_depth_cm", 100 * lattice.cell_size().y},
           {"unreal_z_scale", map.relief * 100 / 512},
           {"unreal_z", 100 * (map.floor + map.relief / 2)},
           {"mesh_error", out.request.mesh_error}}) {
    figures.push_back(fmt::arg(name, fmt::format("{:.10g}", value)));
  }
  std::string layers;
  for (const Layer& layer : out.recipe.layers)
    layers += (layers.empty() ? "`" : ", `") + layer.name + "`";
  figures.push_back(fmt::arg("layers", layers));
  out.write("IMPORT.md",
            fmt::vformat(assets().at("import/" + target_names[int(out.request.target)] + ".md"),
                         figures));
}

void write_unity(const ExportFolder& out) {
  const Box box = out.lattice.box();
  std::vector<Tree> trees;
  RasterPass heights(out, out.lattice);
  if (out.wants("height")) add_height_raw(heights, "height.raw", RowOrder::south_first);
  if (out.wants("trees")) add_trees(heights, trees);
  heights.run();

  RasterPass paint(out, lattice_filling(box, glm::ivec2(out.lattice.cols - 1)));
  if (out.wants("layers")) add_splat_maps(paint);
  if (out.wants("cover")) add_cover_maps(paint);
  paint.run();

  if (out.wants("trees")) {
    write_trees_csv(out, trees, [&](glm::dvec3 p) {
      return glm::dvec3(p.x - box.low.x, p.y - out.recipe.map.floor, box.high.y - p.z);
    });
  }
  write_unity_assets(out);
}

void write_unity_script(const fs::path& folder, StagedFiles& files) {
  files.write(folder / "Editor" / "ComarcaImporter.cs", assets().at("import/ComarcaImporter.cs"));
}

void write_unreal(const ExportFolder& out) {
  std::vector<Tree> trees;
  RasterPass pass(out, out.lattice);
  if (out.wants("height")) {
    add_height_png(pass, "height.png");
    add_height_raw(pass, "height.r16", RowOrder::north_first);
  }
  if (out.wants("layers")) add_layer_maps(pass);
  if (out.wants("trees")) add_trees(pass, trees);
  pass.run();
  if (out.wants("trees"))
    write_trees_csv(out, trees, [](glm::dvec3 p) { return 100.0 * glm::dvec3(p.x, p.z, p.y); });
}

void write_godot(const ExportFolder& out) {
  std::vector<Tree> trees;
  RasterPass hterrain(out, out.lattice);
  if (out.wants("height")) add_height_raw(hterrain, "height.raw", RowOrder::north_first);
  if (out.wants("layers")) add_splat_maps(hterrain);
  if (out.wants("trees")) add_trees(hterrain, trees);
  hterrain.run();
  if (out.wants("trees")) write_trees_csv(out, trees);

  // Terrain3D has square cells, and regions of 2^n samples that share no edge.
  const Lattice square = lattice_over(out.lattice.box(), out.lattice.cols);
  RasterPass terrain3d(out, square.part(0, 0, square.cols - 1, square.rows - 1));
  if (out.wants("height")) add_height_exr(terrain3d, "height.exr");
  if (out.wants("layers")) add_colour_map(terrain3d);
  terrain3d.run();
}

void write_tiled(const ExportFolder& out) {
  const Region region = out.generator.solve(out.recipe, out.lattice.box(), Effort::full, out.job);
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
