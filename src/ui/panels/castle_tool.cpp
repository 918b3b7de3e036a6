#include "ui/panels/castle_tool.h"

#include "ui/widgets/imgui_compat.h"
#include "ui/widgets/probe.h"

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

void CastleTool::warn_of(glm::dvec2 place, const CastleParams& params, const Region& region) {
  const Terrain& terrain = *region.terrain;
  if (std::exchange(ground_key_, region.terrain.key) != region.terrain.key) {
    ground_ =
        make_route_map(terrain, route_lattice(terrain.lattice.box(), terrain.lattice.spacing), 1);
  }
  const auto crowds = [&](const glm::dvec2& other) {
    return (!held_ || &other != &params.placed[*held_]) &&
           glm::distance(other, place) < least_placed_apart_radii * params.radius;
  };
  const char* obstacle = std::ranges::any_of(params.placed, crowds) ? "another castle" : nullptr;
  if (!has_room(place, params.radius, ground_)) obstacle = "water or the map's edge";
  probe::state("castle obstacle", obstacle != nullptr ? obstacle : "");
  if (obstacle == nullptr) return;
  ImGui::SetTooltip("Too near %s. %s", obstacle,
                    params.leeway > 0 ? "It will be built beside, if there is room."
                                      : "It will not be built here.");
}

void CastleTool::use(CastleParams& params, const Region& region,
                     std::optional<glm::dvec2> pointed) {
  const bool endless = region.recipe.map.endless;
  const std::vector<Castle>& shown = region.settlement->castles;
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
  // A castle may stand a little away from where it was placed.
  const auto nearest_placed = [&] {
    const auto miss = [&](glm::dvec2 other) { return glm::distance(other, place); };
    const auto found = std::ranges::min_element(params.placed, {}, miss);
    const bool near =
        found != params.placed.end() && miss(*found) < grab_radii * params.radius + params.leeway;
    return near ? std::size_t(found - params.placed.begin()) : params.placed.size();
  };
  const bool on_castle =
      std::ranges::any_of(params.placed, is_near) ||
      std::ranges::any_of(shown, [&](const Castle& c) { return is_near(on_map(c.position)); });

  if (held_ && *held_ >= params.placed.size()) held_.reset();
  if (held_ || !on_castle) warn_of(place, params, region);
  if (held_) {
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, click_slop)) params.placed[*held_] = place;
  } else if (on_castle && ImGui::IsItemClicked(ImGuiMouseButton_Left)) {
    pin(params, endless, shown);
    held_ = nearest_placed();
  } else if (on_castle && clicked(ImGuiMouseButton_Right)) {
    pin(params, endless, shown);
    if (nearest_placed() < params.placed.size()) {
      params.placed.erase(params.placed.begin() + std::ptrdiff_t(nearest_placed()));
    }
  } else if (!on_castle && !was_holding && clicked(ImGuiMouseButton_Left)) {
    pin(params, endless, shown);
    if (params.placed.size() < most_castles) params.placed.push_back(place);
  }
}

}  // namespace comarca
