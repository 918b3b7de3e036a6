// Format versions. All that knows of them is here: each version's defaults and presets, which
// assets/presets holds and which never change once released, and the steps of an upgrade.
#pragma once

#include "formats/recipe/param_json.h"
#include "world/recipe.h"

namespace comarca {

/// Rises when the defaults or presets change after a release.
constexpr int format_version = 3;

/// Those of one version, with `default` first.
std::vector<std::string> preset_names(int version = format_version);

/// `NAME@VERSION` is the preset as that version has it. `NAME` alone is taken from `version` or,
/// if the preset is newer than that, from the first version that has it.
Recipe preset(const std::string& name, int version = format_version);

/// Gives the recipe the newest methods. Returns a sentence for each way in which its world will
/// differ.
std::vector<std::string> upgrade(Recipe& recipe);

}  // namespace comarca
