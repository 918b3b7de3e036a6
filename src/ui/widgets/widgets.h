// Small pieces that all panels use.
#pragma once

#include <string>

#include "core/params.h"
#include "ui/widgets/probe.h"
#include "ui/widgets/theme.h"

namespace comarca {

/// Users' text must never be read as a format string.
inline void text(std::string_view words) {
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
}
void dim_text(std::string_view words);
void wrapped_text(std::string_view words);

void coloured_text(ImU32 colour, std::string_view words);
/// The title of some rows, with a line after it.
void heading(std::string_view words);

/// Shows `help` while the last widget is hovered.
void tooltip(std::string_view help);

bool button(const char* label, float width = 0);
/// A button that is lit while `on`.
bool toggle_button(const char* label, bool on, float width = 0);
bool menu_item(const char* label, const char* shortcut = nullptr, bool enabled = true);

/// Returns whether the text changed or, with `on_enter`, whether Enter was pressed.
bool text_input(const char* id, std::string& value, const char* hint = "", bool on_enter = false);

/// `format` is printf's. Returns whether the value changed.
bool value_slider(const char* id, double& value, Range range, const std::string& format,
                  bool logarithmic = false);
bool value_slider(const char* id, int& value, Range range, const std::string& format,
                  bool logarithmic = false);

/// A list that unfolds, of numbers that are each followed by `unit`.
void number_choice(const char* id, int& value, std::initializer_list<int> choices,
                   const char* unit);

/// A button that unfolds a popup under itself. If it returns true, end that with `ImGui::EndPopup`.
bool begin_dropdown(const char* label, float width = 0);

/// The width of each of `count` widgets that fill the rest of a row.
float share_of_row(int count);

/// A row's label, which leaves the cursor and the item width ready for its widget.
void row_label(std::string_view label);

/// A window without decoration that fills a fixed rectangle. End it with `ImGui::End`.
void begin_pane(const char* name, glm::vec2 corner, glm::vec2 size, ImGuiWindowFlags flags = 0);

/// Opens and begins a centred modal while `open`. If it returns true, end it with
/// `ImGui::EndPopup`. Only the first open one of a frame shows; the others wait for it.
bool begin_modal(const char* title, bool& open);

/// The largest size with the texture's proportions that fits in `room`.
glm::vec2 fitted(const gl::Texture& texture, glm::vec2 room);

}  // namespace comarca
