#include "viewer/ui/panels/placing_tool.h"

#include "viewer/ui/widgets/imgui_compat.h"
#include "viewer/ui/widgets/probe.h"

namespace comarca {
namespace {

constexpr double grab_share = 0.55;  // the grab radius over the least distance between sites
constexpr float click_slop = 4;      // pixels that a click may move

}  // namespace

void PlacingTool::warn_of(glm::dvec2 place, const SitePlacement& placing, const Region& region) {
  const DrainedTerrain& terrain = *region.terrain;
  if (std::exchange(ground_key_, region.terrain.key) != region.terrain.key) {
    ground_ =
        make_route_map(terrain, route_lattice(terrain.lattice.box(), terrain.lattice.spacing), 1);
  }
  const auto crowds = [&](const glm::dvec2& other) {
    return (!held_ || &other != &placing.placed[*held_]) &&
           glm::distance(other, place) < placing.least_apart;
  };
  const char* obstacle = std::ranges::any_of(placing.placed, crowds) ? "another one" : nullptr;
  if (!has_room(place, placing.radius, ground_)) obstacle = "water or the map's edge";
  probe::state("obstacle", obstacle != nullptr ? obstacle : "");
  if (obstacle == nullptr) return;
  ImGui::SetTooltip("Too near %s. %s", obstacle,
                    placing.leeway > 0 ? "It will be built beside, if there is room."
                                       : "It will not be built here.");
}

void PlacingTool::use(Recipe& recipe, const Region& region, std::optional<glm::dvec2> pointed) {
  const bool was_holding = is_holding();
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) held_.reset();
  if (!kind || !pointed) return;
  SitePlacement placing(*kind, recipe, region);
  const double grab_reach = grab_share * placing.least_apart;
  const glm::dvec2 place = glm::round(*pointed);
  const auto clicked = [&](ImGuiMouseButton which) {
    return ImGui::IsItemHovered() && ImGui::IsMouseReleased(which) &&
           ImGui::GetIO().MouseDragMaxDistanceSqr[which] < square(click_slop);
  };
  const auto is_near = [&](glm::dvec2 other) { return glm::distance(other, place) < grab_reach; };
  // A site may have been built up to `leeway` from where it was placed.
  const auto nearest_placed = [&] {
    const auto miss = [&](glm::dvec2 other) { return glm::distance(other, place); };
    const auto found = std::ranges::min_element(placing.placed, {}, miss);
    const bool near = found != placing.placed.end() && miss(*found) < grab_reach + placing.leeway;
    return near ? std::size_t(found - placing.placed.begin()) : placing.placed.size();
  };
  const bool on_one =
      std::ranges::any_of(placing.placed, is_near) || std::ranges::any_of(placing.shown, is_near);

  if (held_ && *held_ >= placing.placed.size()) held_.reset();
  if (held_ || !on_one) warn_of(place, placing, region);
  if (held_) {
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, click_slop)) placing.placed[*held_] = place;
  } else if (on_one && ImGui::IsItemClicked(ImGuiMouseButton_Left)) {
    placing.pin_all();
    held_ = nearest_placed();
  } else if (on_one && clicked(ImGuiMouseButton_Right)) {
    placing.pin_all();
    if (nearest_placed() < placing.placed.size()) {
      placing.placed.erase(placing.placed.begin() + std::ptrdiff_t(nearest_placed()));
    }
  } else if (!on_one && !was_holding && clicked(ImGuiMouseButton_Left)) {
    placing.pin_all();
    if (placing.placed.size() < placing.most) placing.placed.push_back(place);
  }
}

void PlacingTool::draw(Recipe& recipe, const Region& region, const Overlay& overlay) const {
  if (!kind) return;
  const SitePlacement placing(*kind, recipe, region);
  for (const glm::dvec2 place : placing.endless ? placing.placed : placing.shown)
    overlay.ring(place, grab_share * placing.least_apart, IM_COL32(255, 220, 130, 255));
}

}  // namespace comarca
