// Layers and species that are hidden in the viewer. The recipe and its exports keep them.
#pragma once

#include <set>

#include "world/recipe.h"

namespace comarca {

/// Which of a list's items show, by their names.
struct Shown {
  std::set<std::string> hidden;
  std::string solo;  ///< if it is not empty, only this one shows

  bool has(const std::string& name) const {
    return solo.empty() ? !hidden.contains(name) : name == solo;
  }
  bool is_all() const { return solo.empty() && hidden.empty(); }
};

struct Visibility {
  Shown layers;
  Shown species;

  bool hides_nothing() const { return layers.is_all() && species.is_all(); }
  Hash key() const { return key_of(layers.hidden, layers.solo, species.hidden, species.solo); }

  /// Forgets the names that the recipe no longer has.
  void keep_to(const Recipe& recipe);

  /// A hidden layer lies nowhere. Round a solo layer the others turn to grey clay, so that it keeps
  /// its true extent, and the trees make way.
  Recipe applied_to(Recipe recipe) const;
};

}  // namespace comarca
