#include "viewer/ui/dialogs/shortcut_list.h"

#include "viewer/editor/commands.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {

void draw_shortcut_list(bool& open, const std::string& movement_keys) {
  if (!begin_modal("Shortcuts", open)) return;
  std::vector<std::pair<const char*, const char*>> rows{
      {"Left drag", "Orbit, or look round"},      {"Right or middle drag", "Pan"},
      {"Wheel", "Zoom, or set the flying speed"}, {movement_keys.c_str(), "Move, sink and rise"},
      {"Ctrl+click a slider", "Type its value"},  {"Drop a file", "Open a recipe or heightmap"}};
  for (const Shortcut& shortcut : shortcuts()) {
    if (*shortcut.keys != '\0') rows.emplace_back(shortcut.keys, shortcut.label);
  }
  const std::size_t half = (rows.size() + 1) / 2;
  for (std::size_t i = 0; i < half; ++i) {
    for (std::size_t row = i, column = 0; row < rows.size(); row += half, ++column) {
      if (column > 0) ImGui::SameLine(em(25));
      dim_text(rows[row].first);
      ImGui::SameLine(em(column == 0 ? 10.5F : 32));
      text(rows[row].second);
    }
  }
  ImGui::EndPopup();
}

}  // namespace comarca
