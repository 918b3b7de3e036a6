#include <fmt/format.h>

#include "export/kit/kit.h"
#include "models/glb.h"
#include "models/materials.h"
#include "models/plants/plant_meshes.h"

namespace comarca {
namespace {

constexpr double chunk_side = 128;  // metres

/// The instances of one species, sorted by chunk.
struct SpeciesInstances {
  std::vector<int> counts;      ///< for each chunk
  std::vector<float> matrices;  ///< a row-major 3 x 4 transform for each tree
};

/// Collects one species' trees, chunk by chunk.
SpeciesInstances instances_of(const Kit& kit, int species, const std::vector<Tree>& trees,
                              glm::ivec2 chunks) {
  const Box area = kit.out.lattice.box();
  std::vector<std::vector<const Tree*>> members(std::size_t(chunks.x) * chunks.y);
  for (const Tree& tree : trees) {
    const glm::ivec2 chunk = glm::clamp(glm::ivec2((on_map(tree.position) - area.low) / chunk_side),
                                        glm::ivec2(0), chunks - 1);
    if (tree.species == species) members[chunk.y * chunks.x + chunk.x].push_back(&tree);
  }
  SpeciesInstances instances;
  for (const std::vector<const Tree*>& chunk : members) {
    instances.counts.push_back(int(chunk.size()));
    for (const Tree* tree : chunk) {
      const glm::vec2 turn = glm::vec2(direction(tree->rotation / 360)) * tree->width_scale;
      const glm::vec3 place = kit.relative(tree->position);
      instances.matrices.insert(instances.matrices.end(),
                                {turn.x, 0, turn.y, place.x, 0, tree->height_scale, 0, place.y,
                                 -turn.y, 0, turn.x, place.z});
    }
  }
  return instances;
}

}  // namespace

void write_kit_plants(Kit& kit, const std::vector<Tree>& trees) {
  const ExportFolder& out = kit.out;
  const std::vector<Species>& species = out.recipe.trees.species;
  std::vector<PlantMeshes> meshes(species.size() + cover_names.size());
  parallel_for(int(meshes.size()), [&](int i) {
    const auto cover = int(i - std::ssize(species));
    if (cover >= 0) {
      meshes[i] = cover_meshes(cover);
      if (cover == 0) meshes[i].atlas = tinted(meshes[i].atlas, grass_dye);
      return;
    }
    const SpeciesLook& look = species[i].look;
    const std::vector<SpriteView> views = load_sprites(look, 2, exported_sprite_size);
    meshes[i] = tree_meshes(look, views.front().colour, views.back().colour);
    meshes[i].atlas = tinted(meshes[i].atlas, look.tint);
  });

  const Box area = out.lattice.box();
  const glm::ivec2 chunks = glm::max(glm::ceil(area.size() / chunk_side), 1.0);
  kit.manifest["chunk_columns"] = chunks.x;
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
    const SpeciesInstances instances = instances_of(kit, i, trees, chunks);
    out.write(node + ".bin", {reinterpret_cast<const char*>(instances.matrices.data()),
                              instances.matrices.size() * sizeof(float)});
    kit.manifest["species"].push_back(
        {{"name", species[i].name},
         {"node", node},
         {"texture", texture},
         {"height", species[i].look.height},
         {"trunk_radius", std::round(1000.0 * meshes[i].trunk_radius) / 1000},
         {"count", instances.matrices.size() / 12},
         {"instances", node + ".bin"},
         {"chunks", instances.counts}});
  }
  out.write("plants.glb", glb.bytes());
}

}  // namespace comarca
