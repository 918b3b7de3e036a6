// The status bar.
#pragma once

#include "viewer/ui/panels/main_view.h"

namespace comarca {

/// Fills the current window with the position under the cursor, the progress of generation and
/// export, and the world's notes. The notes are left out unless `shows_all`, which says that no
/// layer or species is hidden. Returns a search for the control of a note, if one was clicked.
std::optional<std::string> draw_status_bar(MainView& view, Worker& exporter, bool shows_all);

}  // namespace comarca
