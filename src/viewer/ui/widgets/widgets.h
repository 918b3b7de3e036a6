// Small widgets shared by all panels.
#pragma once

#include <string>

#include "core/pipeline/params.h"
#include "viewer/ui/widgets/probe.h"
#include "viewer/ui/widgets/theme.h"

namespace comarca {

/// Draws text verbatim: the user's text must never be read as a format string.
inline void text(std::string_view words) {
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
}
void dim_text(std::string_view words);
void wrapped_text(std::string_view words);

void coloured_text(ImU32 colour, std::string_view words);
/// A section title, followed by a rule.
void heading(std::string_view words);

/// Shows `help` while the last widget is hovered.
void tooltip(std::string_view help);

bool button(const char* label, float width = 0);
/// A button that is highlighted while `on`.
bool toggle_button(const char* label, bool on, float width = 0);
bool menu_item(const char* label, const char* shortcut = nullptr, bool enabled = true);

/// Returns whether the text changed or, with `on_enter`, whether Enter was pressed.
bool text_input(const char* id, std::string& value, const char* hint = "", bool on_enter = false);

/// A slider whose value is shown with the printf `format`. Returns whether the value changed.
bool value_slider(const char* id, double& value, Range range, const std::string& format,
                  bool logarithmic = false);
bool value_slider(const char* id, int& value, Range range, const std::string& format,
                  bool logarithmic = false);

/// A combo box of numbers, each followed by `unit`.
void number_choice(const char* id, int& value, std::initializer_list<int> choices,
                   const char* unit);

/// A button that opens a popup below it. If it returns true, call `ImGui::EndPopup`.
bool begin_dropdown(const char* label, float width = 0);

/// Pixels that the mouse may move during a click.
constexpr float click_slop = 4;
/// Whether a mouse button has just been released over the last widget, without a drag.
bool is_item_tapped(ImGuiMouseButton which);

/// The width of each of `count` widgets that fill the rest of a row.
float share_of_row(int count);

/// Draws a row's label, and sets the cursor and item width for the row's widget.
void row_label(std::string_view label);

/// Begins an undecorated window that fills a fixed rectangle. End it with `ImGui::End`.
void begin_pane(const char* name, glm::vec2 corner, glm::vec2 size, ImGuiWindowFlags flags = 0);

/// Begins a centred modal while `open`. If it returns true, call `ImGui::EndPopup`. Only the
/// frame's first open modal shows; the others wait their turn.
bool begin_modal(const char* title, bool& open);

/// The largest size with the texture's aspect ratio that fits in `room`.
glm::vec2 fitted(const gl::Texture& texture, glm::vec2 room);

}  // namespace comarca
