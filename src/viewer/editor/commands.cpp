#include "viewer/editor/commands.h"

namespace comarca {

const std::vector<Shortcut>& shortcuts() {
  using enum Command;
  static const std::vector<Shortcut> all{
      {new_world, "Ctrl+N", "New from a preset..."},
      {open, "Ctrl+O", "Open..."},
      {save, "Ctrl+S", "Save"},
      {save_as, "Ctrl+Shift+S", "Save as..."},
      {pack, "", "Pack with its files..."},
      {import, "Ctrl+I", "Import a heightmap..."},
      {wear_look, "", "Apply a look..."},
      {save_look, "", "Save the look..."},
      {export_heightmap, "Ctrl+Shift+E", "Export heightmap PNG..."},
      {export_heightmap_8, "", "Export 8-bit heightmap PNG..."},
      {export_all, "Ctrl+E", "Export for an engine..."},
      {export_again, "F6", "Export again"},
      {export_map, "", "Export the map..."},
      {screenshot, "F12", "Screenshot..."},
      {copy_command, "Ctrl+Shift+C", "Copy as command line"},
      {quit, "Ctrl+Q", "Quit"},
      {undo, "Ctrl+Z", "Undo"},
      {redo, "Ctrl+Shift+Z", "Redo"},
      {previous_seed, "Left", "Previous seed"},
      {next_seed, "Right", "Next seed"},
      {random_seed, "R", "Random seed"},
      {generate, "F5", "Generate"},
      {show_world, "1", "World"},
      {show_tiles, "2", "Tile map"},
      {show_gallery, "3", "Seed gallery"},
      {show_compare, "4", "Compare"},
      {show_map, "5", "Map"},
      {reframe, "F", "Frame the map"},
      {top_view, "T", "From above"},
      {ground_view, "G", "From the road"},
      {castle_view, "C", "At a castle"},
      {village_view, "H", "In a village"},
      {walk, "V", "Walk or orbit"},
      {bookmark, "K", "Bookmark this view"},
      {keep_moving, "M", "Keep wind and water moving, or stop"},
      {design, "B", "Sketch and sculpt"},
      {show_change, "X", "Show what the last change touched"},
      {regrow, "", "Regrow the whole country"},
      {compare_draws, "", "Compare draws of the chosen reroll"},
      {narrower, "[", "Narrower brush"},
      {wider, "]", "Wider brush"},
      {weaker, "Shift+[", "Weaker brush"},
      {stronger, "Shift+]", "Stronger brush"},
      {delete_stroke, "Delete", "Delete what is chosen"},
      {help, "F1", "Shortcuts"},
      {escape, "Escape", "Close a menu or dialog"},
      {redo, "Ctrl+Y", "Redo"},
  };
  return all;
}

}  // namespace comarca
