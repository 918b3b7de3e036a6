#include <fmt/format.h>

#include "analysis/gazetteer.h"
#include "export/kit/kit.h"
#include "models/buildings/buildings.h"
#include "models/buildings/finishes.h"
#include "models/glb.h"

namespace comarca {
namespace {

/// The name of a structure's glTF node: its kind and its index.
std::string node_of(const std::vector<Structure>& structures, std::size_t index) {
  return fmt::format("{}_{}", structures[index].kind, index);
}

/// Writes the structures' meshes at one level of detail. Returns each node's position, or none for
/// a structure without a mesh.
std::vector<std::optional<glm::dvec3>> write_meshes(const Kit& kit,
                                                    const std::vector<Structure>& structures,
                                                    Fineness fineness) {
  const ExportFolder& out = kit.out;
  Glb glb;
  std::map<Finish, int> materials;
  std::vector<std::optional<glm::dvec3>> origins(structures.size());
  for (std::size_t i = 0; i < structures.size(); ++i) {
    out.job.check();
    const Mesh mesh = structures[i].build(fineness);
    std::vector<std::pair<Surface, int>> parts;
    for (auto& [finish, surface] : split_by_finish(mesh)) {
      if (!materials.contains(finish))
        materials[finish] =
            kit.assets.finishes.empty()
                ? glb.plain(glm::dvec4(1), 1, finish_names[int(finish)])
                : glb.textured(kit.assets.finishes[int(finish)], false, finish_names[int(finish)]);
      parts.emplace_back(std::move(surface), materials[finish]);
    }
    if (parts.empty()) continue;
    origins[i] = mesh.origin;
    glb.add(node_of(structures, i), parts, kit.relative(mesh.origin));
  }
  if (!glb.empty())
    out.write(fineness == Fineness::fine ? "structures.glb" : "structures_far.glb", glb.bytes());
  return origins;
}

}  // namespace

void write_kit_water(const Kit& kit, const Region& region, const SampledGround& ground) {
  const ExportFolder& out = kit.out;
  Glb glb;
  Surface water = flowing_water(ground, region.terrain->rivers);
  for (glm::vec3& position : water.positions) position.y += float(out.recipe.map.floor);
  glb.add("water", water, at_height(ground.lattice.box().low - kit.offset, 0.0),
          glb.plain({0.03, 0.12, 0.17, 0.85}, 0.1));
  if (!glb.empty()) out.write("water.glb", glb.bytes());
}

void write_kit_structures(Kit& kit, const Region& region, const SampledGround& ground) {
  const ExportFolder& out = kit.out;
  std::vector<Structure> structures = structures_on(ground, region.settlement, out.recipe.models);
  if (kit.detail == KitDetail::full) structures.push_back(ribbons_on(ground, region.settlement));
  std::vector<std::optional<glm::dvec3>> origins;
  side_by_side(
      [&] {
        if (kit.detail == KitDetail::full) write_meshes(kit, structures, Fineness::fine);
      },
      [&] { origins = write_meshes(kit, structures, Fineness::coarse); });
  kit.manifest["structures"] = Json::array();
  const Gazetteer names = name_places(region);
  for (std::size_t i = 0; i < structures.size(); ++i) {
    const Structure& one = structures[i];
    if (!origins[i]) continue;
    const bool is_named = one.kind == "village" || one.kind == "castle";
    kit.manifest["structures"].push_back(
        {{"kind", one.kind},
         {"name",
          is_named ? names.name_of(one.kind == "village" ? PlaceKind::village : PlaceKind::castle,
                                   one.index)
                   : node_of(structures, i)},
         {"node", node_of(structures, i)},
         {"position", kit.point(*origins[i])}});
  }
}

}  // namespace comarca
