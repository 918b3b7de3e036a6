// A seed and parameters: all that there is to know about a landscape.
#pragma once

#include "land/base.h"
#include "settlement/roads.h"
#include "surface/layers.h"
#include "vegetation/cover.h"
#include "vegetation/trees.h"
#include "water/water.h"

namespace comarca {

struct Recipe {
  std::int64_t seed = 1;
  MapParams map;
  NoiseParams noise;
  ShapeParams shape;
  ImportParams import;
  ErosionParams erosion;
  WaterParams water;
  std::vector<Layer> layers;
  ForestParams forest;
  TreeParams trees;
  CoverParams cover;
  CastleParams castles;
  RoadParams roads;
  std::vector<std::int64_t> starred;

  /// A share of the relief. An endless world always has some sea, for its rivers to end in.
  double sea_level() const {
    return map.endless ? std::max(water.sea_level, 0.02) : water.sea_level;
  }
};

Params describe(Recipe& recipe);

/// Throws an InputError that names the first value that is out of its limits or clashes.
void validate(Recipe recipe);

/// Whether an endless world's valleys are planned. If not, its heights are the noise's.
inline bool has_trunks(const Recipe& recipe) {
  return recipe.map.endless && (recipe.erosion.enabled || recipe.water.rivers > 0);
}

/// Equal for recipes with the same values.
Hash recipe_key(Recipe recipe);

}  // namespace comarca
