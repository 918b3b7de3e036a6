#pragma once

#include <memory>

#include "recipe/recipe.h"
#include "world/sample/ground_source.h"

namespace comarca {

/// All that needs the whole picture, solved on a grid that the recipe fixes. Its parts are
/// immutable, and shared with other regions whose recipes differ only in later stages.
struct Region {
  Recipe recipe;
  Keyed<BaseLand> base;
  Keyed<DrainedTerrain> terrain;
  Keyed<Settlement> settlement;
  Keyed<GroundSource> ground_source;  ///< those three, as sampling reads them
  Keyed<Woods> woods{};               ///< none in a bare region

  Hash seed() const { return Hash(recipe.seed); }
};

}  // namespace comarca
