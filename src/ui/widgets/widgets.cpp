#include "ui/widgets/widgets.h"

namespace comarca {

void dim_text(std::string_view words) {
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
  text(words);
  ImGui::PopStyleColor();
}

void wrapped_text(std::string_view words) {
  ImGui::PushTextWrapPos(0);
  dim_text(words);
  ImGui::PopTextWrapPos();
}

void tooltip(std::string_view help) {
  if (help.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(em(24));
  text(help);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool button(const char* label, float width) {
  const bool pressed = ImGui::Button(label, {width, 0});
  probe::mark(label);
  return pressed;
}

bool toggle_button(const char* label, bool on, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button,
                        ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_FrameBg));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                        ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
  const bool pressed = button(label, width);
  ImGui::PopStyleColor(2);
  return pressed;
}

bool menu_item(const char* label, const char* shortcut, bool enabled) {
  const bool chosen = ImGui::MenuItem(label, shortcut, false, enabled);
  probe::mark(label);
  return chosen;
}

bool text_input(const char* id, std::string& value, const char* hint, bool on_enter) {
  constexpr std::size_t room = 4096;
  value.resize(std::max(value.size() + 1, room));
  const bool done = ImGui::InputTextWithHint(
      id, hint, value.data(), value.size(),
      ImGuiInputTextFlags_AutoSelectAll | (on_enter ? ImGuiInputTextFlags_EnterReturnsTrue : 0));
  value.resize(value.find('\0'));
  probe::mark(id);
  return done;
}

void row_label(std::string_view label) {
  ImGui::AlignTextToFramePadding();
  text(label);
  ImGui::SameLine(em(8));
  ImGui::SetNextItemWidth(-em(1.5F));
}

void begin_pane(const char* name, glm::vec2 corner, glm::vec2 size, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(im(corner));
  ImGui::SetNextWindowSize(im(size));
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
}

bool begin_modal(const char* title, bool& open) {
  if (open && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  return ImGui::BeginPopupModal(title, &open,
                                ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
}

glm::vec2 fitted(const gl::Texture& texture, glm::vec2 room) {
  const glm::vec2 size = glm::max(texture.size(), 1);
  return size * std::min(room.x / size.x, room.y / size.y);
}

}  // namespace comarca
