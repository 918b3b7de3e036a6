// Layers and species that are hidden in the viewer. The recipe and its exports keep them.
#pragma once

#include <set>

#include "recipe/recipe.h"

namespace comarca {

/// The hide and solo state of a list's items, by name.
struct ListVisibility {
  std::set<std::string> hidden;
  std::string solo;  ///< if not empty, only the item with this name shows

  bool has(const std::string& name) const {
    return solo.empty() ? !hidden.contains(name) : name == solo;
  }
  bool is_all() const { return solo.empty() && hidden.empty(); }
};

struct Visibility {
  ListVisibility layers;
  ListVisibility species;

  bool hides_nothing() const { return layers.is_all() && species.is_all(); }
  Hash key() const { return key_of(layers.hidden, layers.solo, species.hidden, species.solo); }

  /// Drops the names that the recipe no longer has.
  void drop_missing_names(const Recipe& recipe);

  /// Returns the recipe to display. A hidden layer gets zero opacity, except the base layer, which
  /// turns to grey clay. When a layer is soloed, the others turn to clay, so that it keeps its true
  /// extent, and all trees are hidden. Trees are hidden by shrinking them.
  Recipe applied_to(Recipe recipe) const;
};

}  // namespace comarca
