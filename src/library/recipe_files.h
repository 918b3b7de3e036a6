// Reads the files that a recipe names, and makes kits, for the C library. That needs dozens of
// shared libraries, so it is a separate module, loaded on first use, except where they are static.
#pragma once

#include "export/bundle.h"
#include "recipe/recipe.h"

namespace comarca {

/// Validates the recipe and reads the files that it names, as `prepare` does.
void load_recipe_files(Recipe& recipe);

/// Calls `fill_bundle`.
void make_bundle(const BundleTask& task);

/// The functions of the module. They call `prepare` and `fill_bundle`, and set `error` to what
/// those throw.
using PrepareRecipe = void(Recipe& recipe, std::exception_ptr& error);
using MakeBundle = void(const BundleTask& task, std::exception_ptr& error);

}  // namespace comarca
