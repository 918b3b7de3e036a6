// The files that a recipe names.
#pragma once

#include "world/recipe.h"

namespace comarca {

/// Validates the recipe, reads its heightmap, and checks that its other files can be read. A file
/// is read again if it has changed since the last call.
void prepare(Recipe& recipe);

}  // namespace comarca
