#include <fmt/format.h>

#include "export/kit/instances.h"

namespace comarca {
namespace {

KitInstances instances_of(const Kit& kit, int species, const std::vector<Tree>& trees) {
  KitInstances instances(kit);
  for (const Tree& tree : trees) {
    if (tree.species != species) continue;
    const glm::vec2 turn = glm::vec2(direction(tree.rotation / 360)) * tree.width_scale;
    instances.add(tree.position, {turn.x, 0, -turn.y, 0, tree.height_scale, 0, turn.y, 0, turn.x});
  }
  return instances;
}

}  // namespace

void write_kit_plants(Kit& kit, const std::vector<Tree>& trees) {
  Json entries = kit.assets.species;
  for (int i = 0; Json & entry : entries) instances_of(kit, i++, trees).write(entry);
  kit.manifest["species"] = std::move(entries);
  kit.manifest["cover"] = kit.detail == KitDetail::full ? kit.assets.cover : Json::array();
  kit.manifest["chunk_columns"] = KitInstances(kit).chunk_columns();
  kit.manifest["chunk_side"] = KitInstances(kit).chunk_side();
}

}  // namespace comarca
