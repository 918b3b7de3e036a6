// What the user can ask of the viewer, by menu, button or key.
#pragma once

#include "core/math.h"
#include "formats/files.h"

namespace comarca {

enum class Command : std::uint8_t {
  new_world,
  open,
  save,
  save_as,
  pack,
  import,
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
  narrower,
  wider,
  weaker,
  stronger,
  delete_stroke,
  help,
  escape,
};

struct Shortcut {
  Command command;
  const char* keys;  ///< as shown, and as the window spells a key press
  const char* label;
};

/// Every command, in the order of the menus.
const std::vector<Shortcut>& shortcuts();

/// One frame's input, apart from what ImGui gets.
struct Input {
  std::vector<std::string> keys;  ///< pressed, spelt as in "Ctrl+Shift+S"
  std::vector<fs::path> dropped;
  glm::vec2 drop_place{0};    ///< in the window
  glm::vec3 heading{0};       ///< right, up and forward, by the keys held
  std::string movement_keys;  ///< what the layout calls the keys at W, A, S, D, Q and E
  bool close_requested = false;
  bool any = false;
  double now = 0;
  double last_frame_seconds = 0;
};

}  // namespace comarca
