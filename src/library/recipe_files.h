// Reads the files that a recipe names, for the C library. The readers need dozens of shared
// libraries, so they are a separate module, loaded on first use, except where they are static.
#pragma once

#include "recipe/recipe.h"

namespace comarca {

/// Validates the recipe and reads the files that it names, as `prepare` does.
void load_recipe_files(Recipe& recipe);

/// The one function of the module. It calls `prepare`, and sets `error` to what that throws.
using PrepareRecipe = void(Recipe& recipe, std::exception_ptr& error);

}  // namespace comarca
