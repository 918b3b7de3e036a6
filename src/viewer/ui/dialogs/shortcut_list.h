// The dialog that lists the keyboard shortcuts.
#pragma once

#include <string>

namespace comarca {

/// Draws the dialog while `open`. `movement_keys` labels the camera's keys in the current layout.
void draw_shortcut_list(bool& open, const std::string& movement_keys);

}  // namespace comarca
