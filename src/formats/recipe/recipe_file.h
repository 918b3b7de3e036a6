// Recipes as files, presets and command-line settings.
#pragma once

#include "formats/files.h"
#include "world/recipe.h"

namespace comarca {

/// Rises when a simulated stage gives another result for the same recipe.
constexpr int format_version = 1;

/// The keyword of the text chunk in which an exported heightmap carries its recipe.
constexpr const char* recipe_chunk = "comarca-recipe";

/// `default` first.
std::vector<std::string> preset_names();
Recipe preset(const std::string& name);

/// Lays the keys of a JSON text over `recipe`. File names in it are taken from `folder`.
void apply_recipe_text(Recipe& recipe, std::string_view text, const fs::path& folder);

/// The same for a recipe file, or for a heightmap PNG that carries its recipe.
void apply_recipe_file(Recipe& recipe, const fs::path& file);

bool carries_recipe(const fs::path& file);

/// Applies one `key=value`.
void apply_setting(const Params& params, std::string_view setting);
inline void apply_setting(Recipe& recipe, std::string_view setting) {
  apply_setting(describe(recipe), setting);
}

/// Validates the recipe, reads its heightmap, and checks that its other files can be read.
void prepare(Recipe& recipe);

/// The whole recipe as JSON. File names are relative to `folder`, or bare if that is empty.
std::string recipe_text(Recipe recipe, const fs::path& folder);

void save_recipe(const Recipe& recipe, const fs::path& file);

/// The `key=value` settings that turn `from` into `to`.
std::vector<std::string> settings_between(Recipe from, Recipe to);

/// A POSIX shell command that exports `recipe`, starting from the preset that is nearest to it.
std::string command_line_for(const Recipe& recipe);

}  // namespace comarca
