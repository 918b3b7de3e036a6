#pragma once

#include <memory>

#include "world/recipe.h"

namespace comarca {

/// All that needs the whole picture, solved on a grid that the recipe fixes. Its parts are
/// immutable, and shared with other regions whose recipes differ only in later stages.
struct Region {
  Recipe recipe;
  Keyed<BaseLand> base;
  Keyed<Terrain> terrain;
  Keyed<Settlement> settlement;
  Keyed<Landscape> landscape;  ///< those three, as sampling reads them
  Keyed<Woods> woods{};        ///< none in a bare region

  Keyed<std::vector<std::string>> unmet{};  ///< notes on the sketch; none in a preview

  Hash seed() const { return Hash(recipe.seed); }

  /// What the recipe asked for and could not have, and why. It samples the ground.
  std::vector<std::string> notes(Job& job) const;
};

}  // namespace comarca
