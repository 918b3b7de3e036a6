// Recipes as files.
#pragma once

#include "formats/files.h"
#include "formats/recipe/settings.h"
#include "formats/recipe/sources.h"
#include "formats/recipe/versions.h"

namespace comarca {

/// The keyword of the text chunk in which an exported heightmap carries its recipe.
constexpr const char* recipe_chunk = "comarca-recipe";

constexpr std::uintmax_t most_recipe_bytes = 64U << 20U;

struct OpenedRecipe {
  Recipe recipe;
  std::vector<std::string> notes;
  bool is_from_export = false;  ///< a heightmap or a manifest, which saving must never replace
};

/// The keys of a JSON text, laid over the preset `base` as the text's version has it. File names in
/// the text are taken from `folder`.
OpenedRecipe parse_recipe(std::string_view text, const fs::path& folder,
                          const std::string& base = "default");

/// The same for a recipe file, or for a heightmap PNG that carries its recipe.
OpenedRecipe read_recipe(const fs::path& file, const std::string& base = "default");

bool carries_recipe(const fs::path& file);

/// The whole recipe as JSON. File names are relative to `folder`, or bare if that is empty.
std::string recipe_text(Recipe recipe, const fs::path& folder);

void save_recipe(const Recipe& recipe, const fs::path& file);

}  // namespace comarca
