#include <fmt/format.h>

#include "export/kit/instances.h"
#include "models/glb.h"
#include "models/materials.h"
#include "models/plants/plant_meshes.h"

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
  const ExportFolder& out = kit.out;
  const std::vector<Species>& species = out.recipe.trees.species;
  std::vector<Model> meshes(species.size() + cover_names.size());
  parallel_for(int(meshes.size()), [&](int i) {
    const auto cover = int(i - std::ssize(species));
    if (cover >= 0) {
      meshes[i] = cover_meshes(cover);
      if (cover == 0) meshes[i].atlas = tinted(meshes[i].atlas, grass_dye);
      return;
    }
    const SpeciesLook& look = species[i].look;
    const std::vector<SpriteView> views = load_sprites(look, 2, exported_sprite_size);
    meshes[i] = tree_meshes(look, views.front(), views.back());
    meshes[i].atlas = tinted(meshes[i].atlas, look.tint);
  });

  kit.manifest["chunk_columns"] = KitInstances(kit).chunk_columns();
  Glb glb;
  for (int i = 0; i < std::ssize(meshes); ++i) {
    const auto cover = int(i - std::ssize(species));
    const std::string node =
        cover < 0 ? fmt::format("plant_{}", i) : fmt::format("cover_{}", cover);
    const std::string texture = "textures/" + node + ".png";
    out.write_png(texture, meshes[i].atlas);
    const int material = glb.textured(meshes[i].atlas, true, node);
    for (int lod = 0; lod < std::ssize(meshes[i].lods); ++lod) {
      glb.add(cover < 0 ? fmt::format("{}_lod{}", node, lod) : node, meshes[i].lods[lod],
              glm::dvec3(0), material);
    }
    if (cover >= 0) {
      kit.manifest["cover"].push_back(
          {{"name", cover_names[cover]}, {"node", node}, {"texture", texture}});
      continue;
    }
    Json entry{{"name", species[i].name},
               {"node", node},
               {"texture", texture},
               {"height", species[i].look.height},
               {"trunk_radius", std::round(1000.0 * meshes[i].trunk_radius) / 1000},
               {"is_foliage", meshes[i].is_foliage}};
    instances_of(kit, i, trees).write(node, entry);
    kit.manifest["species"].push_back(std::move(entry));
  }
  out.write("plants.glb", glb.bytes());
}

}  // namespace comarca
