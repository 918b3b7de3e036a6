// The panel on the left: the seed, the parameters in tabs, and the export buttons.
#pragma once

#include "viewer/editor/commands.h"
#include "viewer/editor/document.h"
#include "viewer/editor/preferences.h"
#include "viewer/ui/panels/material_panel.h"
#include "viewer/ui/panels/object_panel.h"

namespace comarca {

class RecipePanel {
 public:
  RecipePanel(const std::function<void(const std::string& key)>& browse,
              const std::function<void()>& wake);

  /// Updates the height histogram and the materials' shares from the displayed world.
  void follow(const World& world);

  /// Fills the current window, and adds the commands of its buttons to `commands`.
  void draw(Document& document, Preferences& preferences, std::vector<Command>& commands);

  /// Shows the controls that match `query`, as if it had been typed into the search.
  void search(std::string query) { query_ = std::move(query); }

  MaterialPanel materials;
  ObjectPanel objects;

 private:
  void draw_tabs();
  void draw_page(Recipe& recipe, Preferences& preferences);
  void draw_start(Recipe& recipe, const Param& all, const Param& originals);

  ParamEditor editor_;
  Recipe* recipe_ = nullptr;  ///< valid only during `draw`
  Recipe baseline_;           ///< a copy, because `describe` needs a mutable recipe
  Hash baseline_key_ = 0;
  std::vector<float> histogram_;
  std::size_t villages_ = 0;  ///< of the displayed world
  std::size_t castles_ = 0;
  std::string query_;
  std::size_t tab_ = 0;
};

}  // namespace comarca
