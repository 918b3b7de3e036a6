#include "ui/panels/minimap.h"

#include <fmt/format.h>

#include "ui/widgets/probe.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/widgets.h"

namespace comarca {

void Minimap::draw_chart(Navigator& navigator) const {
  const glm::dvec2 place = on_map(navigator.camera.target);
  const Box shown = Box{place, place}.grown(chart_->area.size().x / 5);
  const auto uv = [&](glm::dvec2 corner) {
    return im((corner - chart_->area.low) / chart_->area.size());
  };
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  const float side = ImGui::GetContentRegionAvail().x;
  ImGui::Image(texture_id(texture_), {side, side}, uv(shown.low), uv(shown.high));
  probe::mark("minimap");
  tooltip(fmt::format("{:.3g} km across. Click to go there.", shown.size().x / 1000));
  if (ImGui::IsItemClicked())
    navigator.go_to(shown.low +
                    shown.size() * glm::dvec2((vec(ImGui::GetMousePos()) - corner) / side));

  const glm::vec2 middle = corner + side / 2;
  const glm::vec2 right = glm::vec2(on_map(navigator.camera.right())) * em(0.33F);
  const glm::vec2 back = perpendicular(right);
  ImGui::GetWindowDrawList()->AddTriangleFilled(im(middle - 2.0F * back), im(middle + back + right),
                                                im(middle + back - right), IM_COL32_WHITE);
}

bool Minimap::draw(const std::shared_ptr<const LiveScene::Chart>& chart, glm::vec2 top_right,
                   Navigator& navigator, Notices& notices) {
  if (std::exchange(chart_, chart) != chart) texture_.fill(chart->picture, gl::Sampling::linear);
  const glm::vec2 size(em(13), em(12.6F) + 3 * ImGui::GetFrameHeightWithSpacing());
  ImGui::SetCursorScreenPos(im(top_right + glm::vec2(-size.x - em(0.6F), em(0.6F))));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetColorU32(ImGuiCol_WindowBg, 0.85F));
  ImGui::BeginChild("travel", im(size), true, ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleColor();
  draw_chart(navigator);

  if (!typing_) typed_ = glm::round(on_map(navigator.camera.target));
  ImGui::SetNextItemWidth(-em(2.5F));
  typing_ |=
      ImGui::InputScalarN("##place", ImGuiDataType_Double, &typed_.x, 2, nullptr, nullptr, "%.0f");
  probe::mark("place");
  tooltip("X and Z in metres. Type a place and press Go.");
  ImGui::SameLine();
  if (button("Go", -1)) {
    typing_ = false;
    if (Box().grown(endless_reach).contains(typed_)) {
      navigator.go_to(typed_);
    } else {
      notices.fail(fmt::format("The world ends {:.0f} m from its origin.", endless_reach));
    }
  }
  ImGui::SetNextItemWidth(-1);
  ImGui::SliderScalar("##speed", ImGuiDataType_Double, &navigator.fly_speed, &fly_speeds.low,
                      &fly_speeds.high, "Fly at %.0f m/s",
                      ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
  const bool exporting = button("Export this area", -1);
  ImGui::EndChild();
  return exporting;
}

}  // namespace comarca
