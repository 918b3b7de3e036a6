// The state of the sketching and sculpting tools.
#pragma once

#include "viewer/editor/drawing.h"

namespace comarca {

/// The state that the tool bar shares with the pointer in the viewport.
struct DesignState {
  enum class Tool : std::uint8_t { orbit, select, pin, ruler, brush };
  struct Selection {
    bool edit;  ///< in `recipe.edits`, not `recipe.sketch`
    int index;
    bool operator==(const Selection&) const = default;
  };

  bool open = false;  ///< whether the tool bar is showing
  Tool tool = Tool::orbit;
  Brush brush;
  std::optional<Selection> selection;

  /// The list that holds the selected stroke; null if there is no selection, or undo has removed
  /// it.
  Strokes* chosen_list(Recipe& recipe) const {
    Strokes& list = selection && selection->edit ? recipe.edits : recipe.sketch;
    return selection && selection->index < list.size() ? &list : nullptr;
  }
  bool draws_outlines() const {
    return tool == Tool::brush && info_of(brush.kind).shape == Shape::outline;
  }
  int chosen_index() const { return selection ? selection->index : 0; }
};

}  // namespace comarca
