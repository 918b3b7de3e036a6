// The tool bar for sketching and sculpting.
#pragma once

#include "viewer/editor/commands.h"
#include "viewer/ui/design/design_state.h"

namespace comarca {

/// Fills the current window with the tools, their settings, and the list of strokes.
void draw_tool_bar(DesignState& state, Recipe& recipe);

/// Runs the commands of the Tools menu.
void run_design_command(Command command, DesignState& state, Recipe& recipe);

}  // namespace comarca
