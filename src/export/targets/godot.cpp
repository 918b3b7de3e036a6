// Files for the Terrain3D and HTerrain plug-ins.
#include "export/targets/targets.h"

namespace comarca {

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

}  // namespace comarca
