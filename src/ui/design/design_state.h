#pragma once

#include "editor/drawing.h"

namespace comarca {

/// What the tool bar and the pointer on the picture share.
struct DesignState {
  enum class Tool : std::uint8_t { orbit, select, pin, ruler, brush };
  struct Selection {
    bool edit;
    int index;
    bool operator==(const Selection&) const = default;
  };

  bool open = false;
  Tool tool = Tool::orbit;
  Brush brush;
  std::optional<Selection> selection;

  /// The list that holds the chosen stroke; null if none is chosen, or undo has removed it.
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
