// A seed and parameters: all that there is to know about a landscape.
#pragma once

#include "structures/roads.h"
#include "surface/layers.h"
#include "terrain/base.h"
#include "terrain/water.h"
#include "vegetation/cover.h"
#include "vegetation/trees.h"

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
};

Params describe(Recipe& recipe);

/// Throws an InputError that names the first value that is out of its limits or clashes.
void validate(Recipe recipe);

/// Equal for recipes with the same values.
Hash recipe_key(Recipe recipe);

}  // namespace comarca
