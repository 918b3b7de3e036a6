// A kit's scattered objects, the user's buildings, and its markers.
#include <fmt/format.h>

#include "export/kit/instances.h"
#include "models/glb.h"
#include "models/materials.h"
#include "models/objects/slots.h"

namespace comarca {
namespace {

void write_markers(Kit& kit, const Region& region, const SampledGround& ground) {
  Json markers = Json::array();
  for (const Marker& marker : region.markers) {
    if (!ground.lattice.box().owns(marker.place)) continue;
    const MarkerRule& rule = region.recipe.markers[marker.rule];
    const glm::dvec2 front = glm::normalize(rule.front());
    markers.push_back(
        {{"name", rule.name},
         {"tags", rule.tags},
         {"position", kit.point(at_height(marker.place, double(ground.height_at(marker.place))))},
         {"facing", {front.x, 0, front.y}}});
  }
  kit.manifest["markers"] = std::move(markers);
}

Json entry_of(const ModelSlot& slot, const Model& model, const std::string& node) {
  constexpr std::array use_names{"scatter", "building", "building", "marker"};
  const glm::vec2 reach = model.reach();
  const float radius = slot.is_solid ? std::min(reach.x, reach.y) : 0;
  return {{"kind", use_names[int(slot.use)]},
          {"name", slot.name},
          {"model", slot.model},
          {"node", node},
          {"texture", "textures/" + node + ".png"},
          {"height", 1},
          {"is_solid", slot.is_solid},
          {"is_foliage", model.is_foliage},
          {"trunk_radius", std::round(1000.0 * radius) / 1000}};
}

}  // namespace

void write_kit_objects(Kit& kit, const Region& region, const SampledGround& ground,
                       const std::vector<std::vector<Object>>& scattered) {
  const ExportFolder& out = kit.out;
  const std::vector<ModelSlot> slots = model_slots(out.recipe);
  std::vector<Model> models(slots.size());
  std::vector<std::vector<Object>> placed(slots.size());
  parallel_for(int(slots.size()), [&](int i) {
    const ModelSlot& slot = slots[i];
    const bool is_scattered = slot.use == ModelSlot::Use::scatter;
    if (is_scattered) placed[i] = share_of(slot, scattered[slot.index]);
    if (is_scattered && placed[i].empty()) return;
    models[i] = slot.load();
    models[i].atlas = tinted(models[i].atlas, slot.tint);
    if (!is_scattered)
      placed[i] = sited_instances(slot, models[i].reach(), out.recipe, region.settlement,
                                  region.markers, ground);
  });
  Glb glb;
  Json entries = Json::array();
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (placed[i].empty()) continue;
    out.job.check();
    const std::string node = fmt::format("object_{}", i);
    Json entry = entry_of(slots[i], models[i], node);
    out.write_png(entry["texture"], models[i].atlas);
    const int material = glb.textured(models[i].atlas, true, node);
    for (int lod = 0; lod < model_lods; ++lod)
      glb.add(fmt::format("{}_lod{}", node, lod), models[i].lods[lod], glm::dvec3(0), material);
    KitInstances instances(kit);
    for (const Object& object : placed[i]) instances.add(object.position, object.axes());
    instances.write(node, entry);
    entries.push_back(std::move(entry));
  }
  if (!glb.empty()) out.write("objects.glb", glb.bytes());
  kit.manifest["objects"] = std::move(entries);
  write_markers(kit, region, ground);
}

}  // namespace comarca
