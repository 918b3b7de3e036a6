// Reading and writing recipe files.
#pragma once

#include "io/files.h"
#include "io/recipe/sources.h"
#include "recipe/recipe_json.h"
#include "recipe/settings.h"

namespace comarca {

/// The keyword of the PNG text chunk in which an exported heightmap embeds its recipe.
constexpr const char* recipe_chunk = "comarca-recipe";

constexpr std::uintmax_t most_recipe_bytes = 64U << 20U;

/// Reads and parses a recipe file, a manifest, or a heightmap PNG with an embedded recipe.
OpenedRecipe read_recipe(const fs::path& file, const std::string& base = "default");

/// Whether the file is a PNG with an embedded recipe.
bool carries_recipe(const fs::path& file);

void save_recipe(const Recipe& recipe, const fs::path& file);

}  // namespace comarca
