// The lists of texture layers and of tree species, with the one that is chosen open below.
#pragma once

#include "editor/visibility.h"
#include "ui/widgets/param_editor.h"
#include "ui/widgets/swatches.h"
#include "world/generator.h"

namespace comarca {

class MaterialPanel {
 public:
  MaterialPanel(std::function<void(const std::string& key)> browse,
                const std::function<void()>& wake);

  Visibility visibility;

  /// Counts each one's share of the world that is shown.
  void follow(const World& world);
  /// Call once a frame, before drawing.
  void update();
  bool busy() const { return swatches_.busy(); }

  /// `baseline` is what parameters are reset to.
  void draw_layers(Recipe& recipe, const Param& baseline);
  void draw_species(Recipe& recipe, const Param& baseline);

  /// The key that a picture gets if it is dropped at this place of the window; empty if none.
  std::string key_at(glm::vec2 place) const;

 private:
  /// What the panel keeps for one of the two lists.
  struct Stack {
    std::string key;
    const char* file_key;
    Shown& shown;
    int chosen = 0;
    std::map<std::string, double> shares{};
  };

  template <class Item>
  void draw_rows(Stack& stack, const std::vector<Item>& items, const List& list);
  /// Returns whether a new item is wanted.
  static bool draw_buttons(Stack& stack, const Param& list);
  /// Returns the built-in look that was clicked, if any.
  template <class Look>
  std::optional<int> draw_choices(const Stack& stack, const Param& item, const Look& look);
  void draw_details(const Stack& stack, const Param& item, const Param& baseline);
  void accept_drops(const Stack& stack, int index);

  ParamEditor editor_;
  Stack layers_{"layers", "colour_file", visibility.layers};
  Stack species_{"trees.species", "file", visibility.species};
  std::vector<std::pair<Box, std::string>> drop_targets_;
  Swatches swatches_;
};

}  // namespace comarca
