// Recipe format versions. All code that depends on the version is here: each version's defaults and
// presets, which live in assets/presets and never change once released, and the upgrade steps.
#pragma once

#include "recipe/param_json.h"
#include "recipe/recipe.h"

namespace comarca {

/// The newest version. Increase it when defaults or presets change after a release.
constexpr int format_version = 3;

/// The names of one version's presets, with `default` first.
std::vector<std::string> preset_names(int version = format_version);

/// Loads a preset. `NAME@VERSION` selects that exact version. `NAME` alone is taken from `version`
/// or, if the preset is newer than that, from the first version that has it. Throws InputError for
/// an unknown name.
Recipe preset(const std::string& name, int version = format_version);

/// Switches the recipe to the newest version's methods. Returns a sentence for each way in which
/// its world will differ.
std::vector<std::string> upgrade(Recipe& recipe);

}  // namespace comarca
