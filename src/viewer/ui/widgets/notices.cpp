#include "viewer/ui/widgets/notices.h"

#include "viewer/ui/widgets/widgets.h"

namespace comarca {

void Notices::add(Notice notice) {
  constexpr std::size_t most = 3;
  constexpr double seconds_per_character = 0.1;
  constexpr double least_seconds = 4;
  std::erase_if(notices_, [&](const Notice& other) { return other.message == notice.message; });
  notice.expiry =
      ImGui::GetTime() + least_seconds + seconds_per_character * double(notice.message.size());
  if (!notice.is_error) last_message_ = notice.message;
  notices_.push_back(std::move(notice));
  frames_until_visible_ = 2;  // ImGui measures a window in one frame and shows it in the next
  if (notices_.size() > most) notices_.erase(notices_.begin());
}

std::optional<double> Notices::next_expiry() const {
  const auto first = std::ranges::find(notices_, false, &Notice::is_error);
  if (first == notices_.end()) return {};
  return std::max(first->expiry - ImGui::GetTime(), 0.01);
}

void Notices::draw(glm::vec2 bottom_right) {
  frames_until_visible_ = std::max(frames_until_visible_ - 1, 0);
  std::erase_if(notices_,
                [](const Notice& one) { return !one.is_error && one.expiry <= ImGui::GetTime(); });
  probe::state("notice", last_message_);
  if (notices_.empty()) return;
  ImGui::SetNextWindowPos(im(bottom_right - em(0.6F)), ImGuiCond_Always, {1, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::PushStyleColor(ImGuiCol_Border, accent_colour);
  ImGui::Begin("Notices", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  ImGui::PushTextWrapPos(em(32));
  for (const Notice& notice : notices_) {
    notice.is_error ? coloured_text(error_colour, notice.message) : text(notice.message);
    if (notice.is_error) probe::state("error", notice.message);
  }
  ImGui::PopTextWrapPos();
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) clear();
  ImGui::End();
}

}  // namespace comarca
