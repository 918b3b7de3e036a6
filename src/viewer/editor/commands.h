// The viewer's commands, their keyboard shortcuts, and the input of one frame.
#pragma once

#include "core/base/math.h"
#include "io/files.h"

namespace comarca {

/// An action that a menu item, button or key asks for.
enum class Command : std::uint8_t {
  new_world,
  open,
  save,
  save_as,
  pack,
  import,
  wear_look,
  save_look,
  export_heightmap,
  export_heightmap_8,
  export_all,
  export_again,
  export_map,
  screenshot,
  copy_command,
  quit,
  undo,
  redo,
  previous_seed,
  next_seed,
  random_seed,
  generate,
  show_world,
  show_tiles,
  show_gallery,
  show_compare,
  show_map,
  reframe,
  top_view,
  ground_view,
  castle_view,
  village_view,
  walk,
  bookmark,
  keep_moving,
  design,
  show_change,
  regrow,
  compare_draws,
  narrower,
  wider,
  weaker,
  stronger,
  delete_stroke,
  help,
  escape,
};

/// A command's key binding and menu label.
struct Shortcut {
  Command command;
  const char* keys;  ///< such as "Ctrl+S": shown in menus, matched with `Input::keys`
  const char* label;
};

/// Every command, in the order of the menus.
const std::vector<Shortcut>& shortcuts();

/// One frame's input from the window, apart from the events that go to ImGui.
struct Input {
  std::vector<std::string> keys;  ///< key presses, spelt as in "Ctrl+Shift+S"
  std::vector<fs::path> dropped;  ///< files dropped on the window
  glm::vec2 drop_place{0};        ///< where they were dropped, in window coordinates
  glm::vec3 heading{0};           ///< movement right, up and forward, from the keys held
  std::string movement_keys;      ///< the keyboard layout's names for W, A, S, D, Q and E
  bool close_requested = false;
  bool any = false;  ///< whether any event arrived
  double now = 0;    ///< seconds
  double last_frame_seconds = 0;
};

}  // namespace comarca
