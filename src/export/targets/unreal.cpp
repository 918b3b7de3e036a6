#include <fmt/format.h>

#include "export/targets/targets.h"

namespace comarca {

namespace {

/// A data table takes its first column as each row's unique name.
void write_tree_table(const ExportFolder& out, const std::vector<Tree>& trees) {
  std::string text = "Name,X,Y,Z,Species,WidthScale,HeightScale,Yaw\n";
  for (const Tree& tree : trees) {
    const glm::dvec3 p = 100.0 * (tree.position + glm::dvec3(0, out.recipe.map.floor, 0));
    // Unreal turns from east toward south, the other way round.
    fmt::format_to(std::back_inserter(text),
                   "Tree{},{:.1f},{:.1f},{:.1f},\"{}\",{:.3f},{:.3f},{:.1f}\n",
                   &tree - trees.data(), p.x, p.z, p.y, out.recipe.trees.species[tree.species].name,
                   tree.width_scale, tree.height_scale, 360 - tree.rotation);
  }
  out.write("trees_table.csv", text);
}

/// World Partition finds the tiles of a landscape by their names, in one folder.
void write_named_tile(const ExportFolder& out) {
  ExportFolder shared = out;
  shared.folder = out.request.folder / "tiles";
  const std::string suffix = fmt::format("_x{}_y{}", out.tile.x, out.tile.y);
  RasterPass pass(shared, out.lattice);
  if (out.wants("height")) add_height_png(pass, "height" + suffix + ".png");
  if (out.wants("layers")) add_layer_maps(pass, suffix);
  pass.run();
}

}  // namespace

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
  if (out.request.tiles != glm::ivec2(1)) write_named_tile(out);
  if (!out.wants("trees")) return;
  write_trees_csv(out, trees, [](glm::dvec3 p) { return 100.0 * glm::dvec3(p.x, p.z, p.y); });
  write_tree_table(out, trees);
}

}  // namespace comarca
