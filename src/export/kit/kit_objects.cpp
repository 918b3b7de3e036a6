// A kit's scattered objects, the user's buildings, and its markers.
#include <fmt/format.h>

#include "export/kit/instances.h"
#include "models/objects/slots.h"

namespace comarca {
namespace {

void write_markers(Kit& kit, const Region& region, const SampledGround& ground) {
  Json markers = Json::array();
  for (const Marker& marker : region.markers) {
    if (!ground.lattice.box().owns(marker.place)) continue;
    const MarkerRule& rule = region.recipe.rule_of(marker);
    const glm::dvec2 front = glm::normalize(rule.front());
    markers.push_back(
        {{"name", rule.name},
         {"tags", rule.tags},
         {"position", kit.point(at_height(marker.place, double(ground.height_at(marker.place))))},
         {"facing", {front.x, 0, front.y}}});
  }
  kit.manifest["markers"] = std::move(markers);
}

}  // namespace

void write_kit_objects(Kit& kit, const Region& region, const SampledGround& ground,
                       const std::vector<std::vector<Object>>& scattered) {
  Json entries = Json::array();
  for (const auto& [slot, reach, model] : kit.assets.objects) {
    const std::vector<Object> placed =
        slot.use == ModelSlot::Use::scatter
            ? share_of(slot, scattered[slot.index])
            : sited_instances(slot, reach, kit.out.recipe, region.settlement, region.markers,
                              ground);
    if (placed.empty()) continue;
    KitInstances instances(kit);
    for (const Object& object : placed) instances.add(object.position, object.axes());
    entries.push_back(model);
    instances.write(entries.back());
  }
  kit.manifest["objects"] = std::move(entries);
  write_markers(kit, region, ground);
}

}  // namespace comarca
