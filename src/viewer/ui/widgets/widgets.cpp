#include "viewer/ui/widgets/widgets.h"

#include <fmt/format.h>

namespace comarca {

namespace {

/// Draws the track and handle along the bottom of the last slider, clear of its digits.
void draw_track(double value, Range range, bool logarithmic) {
  const double share = logarithmic ? std::log(std::max(value, range.low) / range.low) /
                                         std::log(range.high / range.low)
                                   : (value - range.low) / (range.high - range.low);
  const glm::vec2 low = vec(ImGui::GetItemRectMin()) + glm::vec2(em(0.3F), 0);
  const glm::vec2 high = vec(ImGui::GetItemRectMax()) - glm::vec2(em(0.3F), 0);
  const float x = blend(low.x, high.x, float(saturate(share)));
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled({low.x, high.y - em(0.14F)}, {x, high.y}, ImGui::GetColorU32(accent_colour));
  draw.AddCircleFilled({x, high.y - em(0.04F)},
                       em(ImGui::IsItemHovered() || ImGui::IsItemActive() ? 0.27F : 0.21F),
                       ImGui::GetColorU32(accent_colour));
}

template <class Number>
bool any_slider(const char* id, Number& value, Range range, const std::string& format,
                bool logarithmic) {
  const auto low = Number(range.low);
  const auto high = Number(range.high);
  const bool moved = ImGui::SliderScalar(
      id, std::is_integral_v<Number> ? ImGuiDataType_S32 : ImGuiDataType_Double, &value, &low,
      &high, format.c_str(), logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
  draw_track(value, range, logarithmic);
  return moved;
}

}  // namespace

void coloured_text(ImU32 colour, std::string_view words) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  text(words);
  ImGui::PopStyleColor();
}

void dim_text(std::string_view words) {
  coloured_text(ImGui::GetColorU32(ImGuiCol_TextDisabled), words);
}

void heading(std::string_view words) {
  ImGui::Spacing();
  coloured_text(accent_colour, words);
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  const float y = ImGui::GetItemRectMin().y + em(0.55F);
  ImGui::GetWindowDrawList()->AddLine({ImGui::GetItemRectMax().x + em(0.5F), y}, {right, y},
                                      ImGui::GetColorU32(ImGuiCol_Border));
}

void wrapped_text(std::string_view words) {
  ImGui::PushTextWrapPos(0);
  dim_text(words);
  ImGui::PopTextWrapPos();
}

void tooltip(std::string_view help) {
  if (help.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
  // After a click, wait for the pointer to move, or the tooltip would hide what was opened.
  if (vec(ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left]) == vec(ImGui::GetMousePos()))
    return;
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

bool value_slider(const char* id, double& value, Range range, const std::string& format,
                  bool logarithmic) {
  return any_slider(id, value, range, format, logarithmic);
}

bool value_slider(const char* id, int& value, Range range, const std::string& format,
                  bool logarithmic) {
  return any_slider(id, value, range, format, logarithmic);
}

void number_choice(const char* id, int& value, std::initializer_list<int> choices,
                   const char* unit) {
  const auto label = [&](int number) { return fmt::format("{} {}", number, unit); };
  if (!ImGui::BeginCombo(id, label(value).c_str())) return probe::mark(id);
  for (const int choice : choices) {
    if (ImGui::Selectable(label(choice).c_str(), choice == value)) value = choice;
    probe::mark(label(choice));
  }
  ImGui::EndCombo();
}

bool begin_dropdown(const char* label, float width) {
  if (button(label, width)) ImGui::OpenPopup(label);
  if (!ImGui::IsPopupOpen(label)) return false;
  // Near the window's right edge, the popup extends to the left.
  const bool leftward = ImGui::GetItemRectMin().x > ImGui::GetIO().DisplaySize.x - em(20);
  ImGui::SetNextWindowPos({leftward ? ImGui::GetItemRectMax().x : ImGui::GetItemRectMin().x,
                           ImGui::GetItemRectMax().y + em(0.2F)},
                          ImGuiCond_Always, {leftward ? 1.0F : 0.0F, 0});
  return ImGui::BeginPopup(label);
}

bool is_item_tapped(ImGuiMouseButton which) {
  return ImGui::IsItemHovered() && ImGui::IsMouseReleased(which) &&
         ImGui::GetIO().MouseDragMaxDistanceSqr[which] < square(click_slop);
}

float share_of_row(int count) {
  return (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x * float(count - 1)) /
         float(count);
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
  // Opening a modal closes any other, so two open ones would close each other on every frame.
  static int taken_frame = -1;
  if (open && std::exchange(taken_frame, ImGui::GetFrameCount()) == ImGui::GetFrameCount())
    return false;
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
