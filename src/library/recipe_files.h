// The library's way to the files that a recipe names. Their readers need dozens of shared
// libraries, so where those are shared, the readers are a module that is loaded for the first such
// recipe.
#pragma once

#include "recipe/recipe.h"

namespace comarca {

/// Validates the recipe and reads the files that it names, as `prepare` does.
void load_recipe_files(Recipe& recipe);

/// The one function of the module. It calls `prepare`, and sets `error` to what that throws.
using PrepareRecipe = void(Recipe& recipe, std::exception_ptr& error);

}  // namespace comarca
