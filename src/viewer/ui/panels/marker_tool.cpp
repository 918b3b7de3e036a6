#include "viewer/ui/panels/marker_tool.h"

#include "viewer/editor/list_edits.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {

void MarkerTool::use(Recipe& recipe, std::optional<glm::dvec2> pointed, double distance) {
  constexpr double ring_angle = 0.012;  // radians
  constexpr double least_radius = 2;    // metres
  const bool was_holding = is_holding();
  radius_ = std::max(ring_angle * distance, least_radius);
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || held_ >= recipe.markers.size()) held_.reset();
  if (!is_on || !pointed || !recipe.map.limits().contains(*pointed)) return;
  const glm::dvec2 place = glm::round(*pointed * 10.0) / 10.0;
  if (held_) {
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, click_slop))
      recipe.markers[*held_].at = place;
    return;
  }
  const auto found = std::ranges::find_if(recipe.markers, [&](const MarkerRule& marker) {
    return marker.count == 0 && glm::distance(marker.at, place) < radius_;
  });
  if (found == recipe.markers.end()) {
    if (!was_holding && is_item_tapped(ImGuiMouseButton_Left)) add_marker(recipe, place);
  } else if (ImGui::IsItemClicked(ImGuiMouseButton_Left)) {
    held_ = found - recipe.markers.begin();
  } else if (is_item_tapped(ImGuiMouseButton_Right)) {
    recipe.markers.erase(found);
  }
}

void MarkerTool::draw(const Region& region, const Overlay& overlay) const {
  if (!is_on) return;
  for (const Marker& marker : region.markers) overlay.ring(marker.place, radius_, accent_colour);
}

}  // namespace comarca
