// The state of the sketching and sculpting tools.
#pragma once

#include "viewer/editor/drawing.h"

#include "viewer/editor/features.h"

namespace comarca {

/// The state that the tool bar shares with the pointer in the viewport.
struct DesignState {
  enum class Tool : std::uint8_t { orbit, select, pin, ruler, brush };

  bool open = false;  ///< whether the tool bar is showing
  Tool tool = Tool::orbit;
  Brush brush;
  std::optional<StrokeIndex> selection;
  std::optional<PickedFeature> feature;  ///< what is selected, if that was generated and not drawn

  /// The list that holds the selected stroke; null if there is no selection, or undo has removed
  /// it.
  Strokes* chosen_list(Recipe& recipe) const {
    Strokes& list = recipe.strokes(selection ? selection->role : StrokeRole::sketch);
    return selection && selection->index < list.size() ? &list : nullptr;
  }
  /// What the selected stroke did to `region`; null unless it is one of that region's revisions.
  const RevisionOutcome* chosen_outcome(const Region& region) const {
    const bool is_known = selection && selection->role == StrokeRole::revision &&
                          selection->index < region.recipe.revisions.size();
    return is_known ? region.history->outcomes[selection->index].get() : nullptr;
  }
  void choose(std::optional<StrokeIndex> stroke) {
    selection = stroke;
    feature.reset();
  }
  bool draws_outlines() const {
    return tool == Tool::brush && info_of(brush.kind).shape == Shape::outline;
  }
  int chosen_index() const { return selection ? selection->index : 0; }
};

}  // namespace comarca
