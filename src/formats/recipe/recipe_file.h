// Reading and writing recipe files.
#pragma once

#include "formats/files.h"
#include "formats/recipe/settings.h"
#include "formats/recipe/sources.h"
#include "formats/recipe/versions.h"

namespace comarca {

/// The keyword of the PNG text chunk in which an exported heightmap embeds its recipe.
constexpr const char* recipe_chunk = "comarca-recipe";

constexpr std::uintmax_t most_recipe_bytes = 64U << 20U;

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

/// Reads and parses a recipe file, a manifest, or a heightmap PNG with an embedded recipe.
OpenedRecipe read_recipe(const fs::path& file, const std::string& base = "default");

/// Whether the file is a PNG with an embedded recipe.
bool carries_recipe(const fs::path& file);

/// Formats every key of the recipe as JSON. File names are relative to `folder`, or have no folder
/// if that is empty.
std::string recipe_text(Recipe recipe, const fs::path& folder);

void save_recipe(const Recipe& recipe, const fs::path& file);

}  // namespace comarca
