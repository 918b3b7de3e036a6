// A recipe with all its files in one folder, to send to someone.
#pragma once

#include "io/files.h"
#include "recipe/recipe.h"

namespace comarca {

/// Writes `recipe.json` into `folder`, with a copy of every file that it names. No file there is
/// replaced: another `recipe.json` is moved to a backup folder, unless it is `recipe_file`, which
/// is refused. Returns what to tell the user.
std::vector<std::string> pack_recipe(Recipe recipe, const fs::path& recipe_file,
                                     const fs::path& folder);

}  // namespace comarca
