// Recipes as JSON text.
#pragma once

#include "core/base/platform.h"
#include "recipe/versions.h"

namespace comarca {

struct OpenedRecipe {
  Recipe recipe;
  std::vector<std::string> notes;  ///< messages for the user on what was assumed
  /// Read from a heightmap or manifest, which saving must not replace.
  bool is_from_export = false;
};

/// Parses a recipe, or an export's manifest that holds one. Missing keys come from the preset
/// `base`, in the version that the text declares. File names are resolved against `folder`.
OpenedRecipe parse_recipe(std::string_view text, const fs::path& folder,
                          const std::string& base = "default");

/// Formats every key of the recipe as JSON. File names are relative to `folder`, or have no folder
/// if that is empty.
std::string recipe_text(Recipe recipe, const fs::path& folder);

}  // namespace comarca
