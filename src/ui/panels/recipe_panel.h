// The panel on the left: seed, sliders and the export buttons.
#pragma once

#include "editor/commands.h"
#include "editor/document.h"
#include "editor/preferences.h"
#include "ui/widgets/param_editor.h"

namespace comarca {

class RecipePanel {
 public:
  explicit RecipePanel(std::function<void(const std::string& key)> browse);

  /// Of the world that is shown, for the layers' chart.
  std::vector<float> histogram;

  /// Fills the current window, and adds the commands of its buttons to `commands`.
  void draw(Document& document, Preferences& preferences, std::vector<Command>& commands);

 private:
  void draw_sections(Document& document, Preferences& preferences);

  ParamEditor editor_;
  Recipe* recipe_ = nullptr;  ///< while drawing
  Recipe baseline_;           ///< a copy, since descriptors need something that they could change
  Hash baseline_key_ = 0;
  std::string query_;
  std::size_t tab_ = 0;
};

}  // namespace comarca
