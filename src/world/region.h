#pragma once

#include <memory>

#include "world/recipe.h"

namespace comarca {

/// All that needs the whole picture, solved on a grid that the recipe fixes. Its parts are
/// immutable, and shared with other regions whose recipes differ only in later stages.
struct Region {
  Recipe recipe;
  std::shared_ptr<const BaseLand> base;
  std::shared_ptr<const Terrain> terrain;
  std::shared_ptr<const Settlement> settlement;
  std::shared_ptr<const Woods> woods;  ///< none in a bare region
  Hash ground_key = 0;                 ///< equal for regions with the same ground
  Hash woods_key = 0;

  Hash seed() const { return Hash(recipe.seed); }
};

}  // namespace comarca
