#pragma once

#include "ui/panels/main_view.h"

namespace comarca {

/// Fills the current window with what lies under the cursor, what is being made, and the world's
/// notes.
/// The world's notes are given only while it `shows_all` its layers and species.
void draw_status_bar(MainView& view, Worker& exporter, bool shows_all);

}  // namespace comarca
