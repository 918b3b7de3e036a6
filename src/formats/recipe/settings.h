// Parameters as `key=value` settings on a command line.
#pragma once

#include "world/recipe.h"

namespace comarca {

/// Applies one `key=value`.
void apply_setting(const Params& params, std::string_view setting);
inline void apply_setting(Recipe& recipe, std::string_view setting) {
  const Recipe before = recipe;
  apply_setting(describe(recipe), setting);
  follow_renames(before, recipe);
}

/// The `key=value` settings that turn `from` into `to`.
std::vector<std::string> settings_between(Recipe from, Recipe to);

/// A POSIX shell command that exports `recipe`, starting from the preset that is nearest to it. It
/// names the preset's version, so that later releases give the same world for it.
std::string command_line_for(const Recipe& recipe);

}  // namespace comarca
