// The panel for texture layers and tree species: a list of each, with the selected item's
// parameters below it.
#pragma once

#include "viewer/editor/visibility.h"
#include "viewer/ui/widgets/drop_targets.h"
#include "viewer/ui/widgets/param_editor.h"
#include "viewer/ui/widgets/swatches.h"
#include "world/generator.h"

namespace comarca {

class MaterialPanel {
 public:
  /// `browse` opens a file dialog for the parameter with that key.
  MaterialPanel(std::function<void(const std::string& key)> browse,
                const std::function<void()>& wake);

  Visibility visibility;

  /// Measures each layer's share of the land, and each species' share of the trees.
  void follow(const World& world);
  /// Call once a frame, before drawing.
  void update();
  bool busy() const { return swatches_.busy(); }

  /// `baseline` holds the values that parameters are reset to.
  void draw_layers(Recipe& recipe, const Param& baseline);
  void draw_species(Recipe& recipe, const Param& baseline);

  DropTargets drop_targets;  ///< for pictures, and for the models of species

 private:
  /// The state of one of the two lists.
  struct ListState {
    std::string key;       ///< the list's key in the recipe
    const char* file_key;  ///< the key of an item's image file
    ListVisibility& shown;
    int chosen = 0;  ///< the selected item's index
    std::map<std::string, double> shares{};
  };

  template <class Item>
  void draw_rows(ListState& state, const std::vector<Item>& items, const List& list);
  /// Draws Add, Duplicate and Remove. Returns whether Add was pressed, which the caller handles.
  static bool draw_buttons(ListState& state, const Param& list);
  /// Draws the swatches of the built-in looks, and returns the index of the one clicked, if any.
  template <class Look>
  std::optional<int> draw_choices(const ListState& state, const Param& item, const Look& look);
  void draw_details(const ListState& state, const Param& item, const Params& look,
                    const Param& baseline);
  /// Makes the last widget a drop target for the image of item `index`.
  void accept_drops(const ListState& state, int index);

  ParamEditor editor_;
  ListState layers_{"layers", "colour_file", visibility.layers};
  ListState species_{"trees.species", "file", visibility.species};
  Swatches swatches_;
};

}  // namespace comarca
