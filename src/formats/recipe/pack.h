// A recipe with all its files in one folder, to send to someone.
#pragma once

#include "formats/files.h"
#include "world/recipe.h"

namespace comarca {

/// Writes `recipe.json` into `folder`, with a copy of every file that it names. No other file there
/// is replaced. Returns how many files the recipe needs.
int pack_recipe(Recipe recipe, const fs::path& folder);

}  // namespace comarca
