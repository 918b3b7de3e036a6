#include <fmt/format.h>

#include "export/targets/targets.h"

namespace comarca {

namespace {

/// Writes the trees as an Unreal data table, whose first column is each row's unique name.
void add_data_table(RasterPass& pass) {
  const Recipe& recipe = pass.out.recipe;
  const auto line = [&recipe](std::string& text, const Tree& tree, std::size_t index) {
    const glm::dvec3 p = 100.0 * (tree.position + glm::dvec3(0, recipe.map.floor, 0));
    // Unreal turns from east toward south, the other way round.
    fmt::format_to(std::back_inserter(text),
                   "Tree{},{:.1f},{:.1f},{:.1f},\"{}\",{:.3f},{:.3f},{:.1f}\n", index, p.x, p.z,
                   p.y, recipe.trees.species[tree.species].name, tree.width_scale,
                   tree.height_scale, 360 - tree.rotation);
  };
  add_tree_table(pass, "trees_table.csv", "Name,X,Y,Z,Species,WidthScale,HeightScale,Yaw\n", line);
}

/// World Partition finds the tiles of a landscape by their names, in one folder. It lays them side
/// by side, so each leaves out the last column and row, which are its neighbours' first.
void write_named_tile(const ExportFolder& out) {
  ExportFolder shared = out;
  shared.folder = out.request.folder / "tiles";
  const std::string suffix = fmt::format("_x{}_y{}", out.tile.x, out.tile.y);
  RasterPass pass(shared, out.lattice.part(0, 0, out.lattice.cols - 1, out.lattice.rows - 1));
  if (out.wants("height")) add_height_png(pass, "height" + suffix + ".png");
  if (out.wants("layers")) add_layer_maps(pass, suffix);
  if (out.wants("holes")) add_hole_map(pass, "holes" + suffix + ".png");
  pass.run();
}

}  // namespace

void write_unreal(const ExportFolder& out) {
  RasterPass pass(out, out.lattice);
  if (out.wants("height")) {
    add_height_png(pass, "height.png");
    add_height_raw(pass, "height.r16", RowOrder::north_first);
  }
  if (out.wants("layers")) add_layer_maps(pass);
  if (out.wants("holes")) add_hole_map(pass);
  if (out.wants("trees")) {
    add_trees_csv(pass, [](glm::dvec3 p) { return 100.0 * glm::dvec3(p.x, p.z, p.y); });
    add_data_table(pass);
  }
  pass.run();
  if (out.request.tiles != glm::ivec2(1)) write_named_tile(out);
}

}  // namespace comarca
