#include "ui/panels/castle_tool.h"

#include "ui/widgets/imgui_compat.h"

namespace comarca {
namespace {

constexpr double grab_radii = 1.6;
constexpr float click_slop = 4;  // pixels that a click may move
constexpr std::size_t most_castles = 64;

/// Hands the sited castles over to the user, so that editing one does not move the others.
void pin(CastleParams& params, bool endless, const std::vector<Castle>& shown) {
  if (params.count == 0 || endless) return;
  params.count = 0;
  params.placed.clear();
  for (const Castle& castle : shown) params.placed.push_back(on_map(castle.position));
}

}  // namespace

void CastleTool::use(CastleParams& params, bool endless, const std::vector<Castle>& shown,
                     std::optional<glm::dvec2> pointed) {
  const bool was_holding = is_holding();
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) held_.reset();
  if (!active || !pointed) return;
  const glm::dvec2 place = glm::round(*pointed);
  const auto clicked = [&](ImGuiMouseButton which) {
    return ImGui::IsItemHovered() && ImGui::IsMouseReleased(which) &&
           ImGui::GetIO().MouseDragMaxDistanceSqr[which] < square(click_slop);
  };
  const auto is_near = [&](glm::dvec2 other) {
    return glm::distance(other, place) < grab_radii * params.radius;
  };
  const bool on_castle =
      std::ranges::any_of(params.placed, is_near) ||
      std::ranges::any_of(shown, [&](const Castle& c) { return is_near(on_map(c.position)); });

  if (held_ && *held_ < params.placed.size()) {
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, click_slop)) params.placed[*held_] = place;
  } else if (on_castle && ImGui::IsItemClicked(ImGuiMouseButton_Left)) {
    pin(params, endless, shown);
    held_ = std::ranges::find_if(params.placed, is_near) - params.placed.begin();
  } else if (on_castle && clicked(ImGuiMouseButton_Right)) {
    pin(params, endless, shown);
    std::erase_if(params.placed, is_near);
  } else if (!on_castle && !was_holding && clicked(ImGuiMouseButton_Left)) {
    pin(params, endless, shown);
    if (params.placed.size() < most_castles) params.placed.push_back(place);
  }
}

}  // namespace comarca
