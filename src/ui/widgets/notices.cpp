#include "ui/widgets/notices.h"

#include "ui/widgets/widgets.h"

namespace comarca {

void Notices::add(Notice notice) {
  constexpr std::size_t most = 3;
  std::erase(notices_, notice);
  notices_.push_back(std::move(notice));
  frames_owed_ = 2;  // ImGui measures a window in one frame and shows it in the next
  if (notices_.size() > most) notices_.erase(notices_.begin());
}

void Notices::draw(glm::vec2 bottom_right) {
  frames_owed_ = std::max(frames_owed_ - 1, 0);
  if (notices_.empty()) return;
  ImGui::SetNextWindowPos(im(bottom_right - em(0.6F)), ImGuiCond_Always, {1, 1});
  ImGui::Begin("Notices", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PushTextWrapPos(em(32));
  for (const auto& [message, is_error] : notices_) {
    ImGui::PushStyleColor(ImGuiCol_Text,
                          is_error ? error_colour : ImGui::GetColorU32(ImGuiCol_Text));
    text(message);
    ImGui::PopStyleColor();
  }
  ImGui::PopTextWrapPos();
  probe::state(notices_.back().is_error ? "error" : "notice", notices_.back().message);
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) clear();
  ImGui::End();
}

}  // namespace comarca
