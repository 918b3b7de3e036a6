#include "viewer/ui/panels/minimap.h"

#include <fmt/format.h>
#include "viewer/ui/widgets/widgets.h"

namespace comarca {

namespace {

/// Draws a scale bar of a round length in the lower left of a map that is `metres` wide.
void draw_scale_bar(glm::vec2 corner, glm::vec2 size, double metres) {
  double length = std::pow(10, std::floor(std::log10(metres / 2.5)));
  length *= metres / 2.5 >= 5 * length ? 5 : metres / 2.5 >= 2 * length ? 2 : 1;
  const std::string label =
      length >= 1000 ? fmt::format("{:g} km", length / 1000) : fmt::format("{:g} m", length);
  const glm::vec2 left = corner + glm::vec2(em(0.4F), size.y - em(0.65F));
  const glm::vec2 right = left + glm::vec2(size.x * float(length / metres), 0);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(
      im(left - glm::vec2(em(0.4F), em(0.65F))),
      im(right + glm::vec2(ImGui::CalcTextSize(label.c_str()).x + em(0.7F), em(0.65F))),
      IM_COL32(0, 0, 0, 140));
  draw.AddLine(im(left), im(right), IM_COL32_WHITE, 2);
  draw.AddText(im(right + glm::vec2(em(0.3F), -em(0.55F))), IM_COL32_WHITE, label.c_str());
  probe::state("scale", label);
}

void draw_camera_mark(glm::vec2 at, const Camera& camera) {
  const glm::vec2 right = glm::vec2(on_map(camera.right())) * em(0.3F);
  const glm::vec2 back = perpendicular(right);
  const std::array corners{im(at - 2.0F * back), im(at + back + right), im(at + back - right)};
  ImGui::GetWindowDrawList()->AddTriangleFilled(corners[0], corners[1], corners[2], IM_COL32_WHITE);
  ImGui::GetWindowDrawList()->AddTriangle(corners[0], corners[1], corners[2], IM_COL32_BLACK);
}

void draw_small_map(const World& world, const Overview& overview, const gl::Texture& texture,
                    const Box& shown, glm::vec2 size, Navigator& navigator) {
  const auto uv = [&](glm::dvec2 place) {
    return im((place - overview.area.low) / overview.area.size());
  };
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  ImGui::Image(texture_id(texture), im(size), uv(shown.low), uv(shown.high));
  probe::mark("minimap");
  glm::dvec2 place =
      shown.low + shown.size() * glm::dvec2((vec(ImGui::GetMousePos()) - corner) / size);
  std::string name = "there";
  // The cursor snaps to a named place within this distance.
  double nearest = shown.size().x / 25;
  for (const glm::dvec2 pointed = place; const PlaceName& named : overview.places) {
    if (!ImGui::IsItemHovered() || glm::distance(named.at, pointed) >= nearest) continue;
    std::tie(nearest, place, name) =
        std::tuple(glm::distance(named.at, pointed), named.at, "to " + named.name);
  }
  tooltip(fmt::format("Click to go {}.", name));
  if (ImGui::IsItemClicked()) navigator.go_to(world, place);
  draw_scale_bar(corner, size, shown.size().x);
  const glm::dvec2 share = (on_map(navigator.camera.target) - shown.low) / shown.size();
  draw_camera_mark(corner + size * glm::vec2(glm::clamp(share, 0.0, 1.0)), navigator.camera);
}

}  // namespace

bool draw_minimap(const World& world, const Overview& overview, Inset inset, glm::vec2 top_right,
                  Navigator& navigator) {
  const bool endless = world.is_streamed;
  const bool flying = navigator.mode() == CameraMode::fly;
  const bool pictured = inset != Inset::none && overview.area.size().x > 0;
  if (!pictured && !endless && !flying) return false;
  const glm::dvec2 place = on_map(navigator.camera.target);
  const Box shown = endless ? Box{place, place}.grown(overview.area.size().x / 5) : overview.area;
  const float width = em(10.5F);
  const glm::vec2 picture =
      pictured ? glm::vec2(shown.size() / std::max(shown.size().x, shown.size().y)) * width
               : glm::vec2(0);
  const glm::vec2 size(
      endless || flying ? width : picture.x,
      picture.y + float(int(endless) + int(flying)) * ImGui::GetFrameHeightWithSpacing());
  ImGui::SetCursorScreenPos(im(top_right + glm::vec2(-size.x - em(0.6F), em(0.6F))));
  ImGui::BeginChild("corner", im(glm::max(size, 1.0F)), false,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  if (pictured)
    draw_small_map(world, overview, inset == Inset::map ? overview.map : overview.heights, shown,
                   picture, navigator);
  ImGui::SetNextItemWidth(-1);
  if (flying) value_slider("##speed", navigator.fly_speed, fly_speeds, "Fly at %.0f m/s", true);
  const bool exporting = endless && button("Export this area", -1);
  ImGui::EndChild();
  return exporting;
}

void GoTo::draw(const World& world, const Overview& overview, Navigator& navigator,
                Notices& notices) {
  if (!begin_dropdown("Go to")) return;
  if (ImGui::IsWindowAppearing()) typed_ = glm::round(on_map(navigator.camera.target));
  dim_text("X (east) and Z (south), in metres");
  ImGui::SetNextItemWidth(em(11));
  ImGui::InputScalarN("##place", ImGuiDataType_Double, &typed_.x, 2, nullptr, nullptr, "%.0f");
  probe::mark("place");

  ImGui::SameLine();
  const MapParams& map = world.region.recipe.map;
  if (button("Go", em(3))) {
    ImGui::CloseCurrentPopup();
    if (const Box limits = map.limits(); limits.contains(typed_)) {
      navigator.go_to(world, typed_);
    } else {
      notices.fail(fmt::format(
          "The world ends at {:.0f} and {:.0f} m in X, and at {:.0f} and {:.0f} m in Z.",
          limits.low.x, limits.high.x, limits.low.y, limits.high.y));
    }
  }
  const float rows = float(std::clamp<std::size_t>(overview.places.size(), 1, 14));
  ImGui::BeginChild("places", {0, rows * ImGui::GetTextLineHeightWithSpacing()});
  bool chosen = false;
  for (int id = 0; const PlaceName& place : overview.places) {
    ImGui::PushID(id++);
    if (ImGui::Selectable("##row")) {
      navigator.visit(world, place);
      chosen = true;
    }
    probe::mark(fmt::format("{} {}", name_of(place.kind), place.index));
    ImGui::SameLine(1);
    text(place.name);
    ImGui::SameLine(em(11.3F));
    dim_text(name_of(place.kind));
    ImGui::PopID();
  }
  ImGui::EndChild();
  if (chosen) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace comarca
