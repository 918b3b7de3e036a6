// The panel on the left: seed, sliders and the export buttons.
#pragma once

#include "editor/commands.h"
#include "editor/document.h"
#include "editor/preferences.h"
#include "ui/panels/material_panel.h"

namespace comarca {

class RecipePanel {
 public:
  RecipePanel(const std::function<void(const std::string& key)>& browse,
              const std::function<void()>& wake);

  /// Takes the charts and shares from the world that is shown.
  void follow(const World& world);

  /// Fills the current window, and adds the commands of its buttons to `commands`.
  void draw(Document& document, Preferences& preferences, std::vector<Command>& commands);

  MaterialPanel materials;

 private:
  void draw_tabs();
  void draw_page(Recipe& recipe, Preferences& preferences);
  void draw_start(Recipe& recipe, const Param& all, const Param& originals);

  ParamEditor editor_;
  Recipe* recipe_ = nullptr;  ///< while drawing
  Recipe baseline_;           ///< a copy, since descriptors need something that they could change
  Hash baseline_key_ = 0;
  std::vector<float> histogram_;
  std::string query_;
  std::size_t tab_ = 0;
};

}  // namespace comarca
