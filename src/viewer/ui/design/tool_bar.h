// The tool bar for sketching and sculpting.
#pragma once

#include "viewer/editor/commands.h"
#include "viewer/ui/design/design_state.h"
#include "viewer/ui/widgets/notices.h"

namespace comarca {

/// Fills the current window with the tools, their settings, and the list of strokes.
/// `world` is the one on screen, or null.
void draw_tool_bar(DesignState& state, Recipe& recipe, const World* world,
                   std::vector<Command>& commands);

/// Runs the commands of the Tools menu.
void run_design_command(Command command, DesignState& state, Recipe& recipe, Notices& notices);

}  // namespace comarca
