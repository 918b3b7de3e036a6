// Parameters as `key=value` settings on a command line.
#pragma once

#include "recipe/recipe.h"

namespace comarca {

/// Applies one `key=value` setting. Throws InputError for an unknown key or a malformed value.
void apply_setting(const Params& params, std::string_view setting);
/// Applies one setting to a recipe. If it renames an item, references to the item follow.
inline void apply_setting(Recipe& recipe, std::string_view setting) {
  const Recipe before = recipe;
  apply_setting(describe(recipe), setting);
  follow_renames(before, recipe);
}

/// The `key=value` settings that turn `from` into `to`.
std::vector<std::string> settings_between(Recipe from, Recipe to);

/// Returns a shell command that exports `recipe`, starting from the preset that makes it shortest.
/// It is quoted for a POSIX shell or, on Windows, the Command Prompt. It names the preset's
/// version, so that later releases generate the same world from it.
std::string command_line_for(const Recipe& recipe);

}  // namespace comarca
