#include "viewer/ui/panels/placing_tool.h"

#include "viewer/ui/widgets/widgets.h"

namespace comarca {

void PlacingTool::use(Recipe& recipe, const Region& region, std::optional<glm::dvec2> pointed) {
  const bool was_holding = is_holding();
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) dragged_.reset();
  if (!kind || !pointed) return;
  if (dragged_) {
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, click_slop))
      dragged_->update(recipe, *pointed);
    return;
  }
  const bool is_pressed = ImGui::IsItemClicked(ImGuiMouseButton_Left);
  if (!is_pressed && !is_item_tapped(ImGuiMouseButton_Left) &&
      !is_item_tapped(ImGuiMouseButton_Right))
    return;
  std::optional<PickedFeature> site = pick_feature(region, *pointed, 0);
  if (site && region.recipe.revisions.key != recipe.revisions.key) site->revision.reset();
  if (!site || site->kind != kind) {
    if (!was_holding && is_item_tapped(ImGuiMouseButton_Left))
      recipe.revisions.push_back(revision_at(*kind, glm::round(*pointed)));
  } else if (is_pressed) {
    dragged_.emplace(*site, *pointed);
  } else if (is_item_tapped(ImGuiMouseButton_Right)) {
    remove_feature(recipe, *site);
  }
}

void PlacingTool::draw(const Region& region, const Overlay& overlay) const {
  constexpr double village_radius = 60;  // metres
  if (kind == StrokeKind::castle) {
    for (const Castle& castle : region.settlement->castles)
      overlay.ring(on_map(castle.position), plateau_radii * castle.radius, accent_colour);
  } else if (kind == StrokeKind::village) {
    for (const Village& village : region.settlement->villages)
      overlay.ring(on_map(village.position), village_radius, accent_colour);
  }
}

}  // namespace comarca
