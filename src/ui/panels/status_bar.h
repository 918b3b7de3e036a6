#pragma once

#include "ui/panels/main_view.h"

namespace comarca {

/// Fills the current window with what lies under the cursor, what is being made, and the world's
/// notes.
void draw_status_bar(MainView& view, Worker& exporter);

}  // namespace comarca
