#include "export/targets/targets.h"

namespace comarca {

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

}  // namespace comarca
