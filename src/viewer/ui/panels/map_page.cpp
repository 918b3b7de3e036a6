#include "viewer/ui/panels/map_page.h"

#include <fmt/format.h>

#include "core/geometry/polygon.h"
#include "core/pipeline/key.h"
#include "export/export.h"
#include "viewer/editor/features.h"
#include "viewer/ui/widgets/probe.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {

void MapPage::follow(const World& world) {
  constexpr double scale_on_screen = 1.9;  // enlarges lines and text, as the map is shown small
  for (auto& [chart, picture] : drawn_.collect()) {
    texture_.fill(picture, gl::Sampling::mipmapped);
    chart_ = std::move(chart);
  }
  if (world.effort != Effort::full) return;
  const Box area = world.patch.ground->lattice.box();
  const Hash key = key_of(recipe_key(world.region.recipe), area);
  if (std::exchange(key_, key) == key) return;
  worker_.cancel();
  worker_.submit([this, area, region = world.region](Job& job) {
    const Chart chart = draw_chart(region, area, usual_map_pixels, job, scale_on_screen);
    drawn_.post({chart, paint_chart(chart)});
  });
}

/// The wheel zooms about the cursor, and a drag pans.
void MapPage::steer(glm::vec2 corner, glm::vec2 room) {
  constexpr float greatest_zoom = 4;
  const glm::vec2 whole = fitted(texture_, room);
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    const glm::vec2 off_centre = (vec(io.MousePos) - corner - room / 2.0F) / whole;
    const float zoom = std::clamp(zoom_ * std::pow(1.25F, io.MouseWheel), 1.0F, greatest_zoom);
    focus_ += off_centre / zoom_ - off_centre / zoom;
    zoom_ = zoom;
  }
  if (ImGui::IsItemActive()) focus_ -= vec(io.MouseDelta) / (whole * zoom_);
  const glm::vec2 margin = glm::min(room / (2 * zoom_ * whole), 0.5F);
  focus_ = glm::clamp(focus_, margin, 1.0F - margin);
}

void MapPage::draw_renaming(Recipe& recipe, const Region& region) {
  if (!ImGui::BeginPopup("rename")) return;
  dim_text(fmt::format("The name of this {}, which pins it. Leave it empty for the seed's own.",
                       place_kind_names[int(renaming_->kind)]));
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  if (text_input("##name", typed_, renaming_->name.c_str(), true)) {
    // The map may still be that of an earlier world.
    const std::vector<PlaceName> places = name_places(region).places;
    const auto same = std::ranges::find(places, renaming_->at, &PlaceName::at);
    same != places.end() ? rename_and_pin(recipe, region, *same, typed_)
                         : rename(recipe, *renaming_, typed_);
    ImGui::CloseCurrentPopup();
  }
  if (ImGui::IsItemDeactivated()) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

std::optional<glm::dvec2> MapPage::draw(const World& world, Recipe& recipe, Notices& notices,
                                        std::vector<Command>& commands) {
  for (std::string& error : worker_.errors()) notices.fail(std::move(error));
  follow(world);
  if (button("Export the map")) commands.push_back(Command::export_map);
  ImGui::SameLine();
  dim_text(busy() ? "Drawing the map..."
                  : "Click a name to change it. Double-click a place to go there.");
  if (chart_.marks.empty()) return {};

  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  const glm::vec2 room = glm::max(vec(ImGui::GetContentRegionAvail()), 8.0F);
  ImGui::InvisibleButton("map", im(room));
  probe::mark("map");
  steer(corner, room);
  const glm::vec2 size = fitted(texture_, room) * zoom_;
  const glm::vec2 origin = corner + room / 2.0F - focus_ * size;
  ImGui::PushClipRect(im(corner), im(corner + room), true);
  ImGui::GetWindowDrawList()->AddImage(texture_id(texture_), im(origin), im(origin + size));
  ImGui::PopClipRect();

  const glm::dvec2 fraction = (vec(ImGui::GetMousePos()) - origin) / size;
  const auto label = std::ranges::find_if(chart_.labels, [&](const Label& one) {
    return one.place && encloses(one.outline(), fraction * glm::dvec2(chart_.size));
  });
  const bool hovered = ImGui::IsItemHovered();
  const bool is_tapped = is_item_tapped(ImGuiMouseButton_Left);
  if (hovered && label != chart_.labels.end() && label->place->kind != PlaceKind::marker) {
    tooltip("Click to rename.");
    if (is_tapped) {
      std::tie(renaming_, typed_) = std::pair(label->place, label->text);
      ImGui::OpenPopup("rename");
    }
  }
  draw_renaming(recipe, world.region);
  if (const auto first = std::ranges::find_if(
          chart_.labels, [](const Label& one) { return one.place.has_value(); });
      first != chart_.labels.end()) {
    const glm::vec2 at =
        (origin + glm::vec2(first->centre) / glm::vec2(chart_.size) * size - corner) / room;
    probe::state("first name", fmt::format("{} {} {}", at.x, at.y, first->text));
  }
  const bool is_double_clicked = hovered && label == chart_.labels.end() &&
                                 ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) &&
                                 Box{{0, 0}, {1, 1}}.contains(fraction);
  return is_double_clicked ? std::optional(chart_.area.low + fraction * chart_.area.size())
                           : std::nullopt;
}

}  // namespace comarca
