// Rewords the notes on a world for the window: controls are named where the notes name keys.
#pragma once

#include "recipe/recipe.h"

namespace comarca {

struct ShownNote {
  struct Control {
    std::string label;
    std::string query;  ///< finds it in the search of parameters
  };

  std::string text;
  std::vector<Control> controls;
};

/// `note` with each key of `recipe`, which stands between backticks, replaced by its label.
ShownNote with_controls(std::string_view note, Recipe recipe);

}  // namespace comarca
