#pragma once

#include <string>

namespace comarca {

/// The dialog that lists every key, while `open`. `movement_keys` are the layout's own.
void draw_shortcut_list(bool& open, const std::string& movement_keys);

}  // namespace comarca
