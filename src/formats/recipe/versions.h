// Format versions. All that knows of them is here: each version's defaults and presets, which
// assets/presets holds and which never change once released, and the steps of an upgrade.
#pragma once

#include "formats/recipe/param_json.h"
#include "world/recipe.h"

namespace comarca {

/// Rises when the defaults or presets change after a release.
constexpr int format_version = 2;

/// Those of one version, with `default` first.
std::vector<std::string> preset_names(int version = format_version);

/// `NAME@VERSION` is the preset as that version has it. `NAME` alone is taken from `version` or,
/// if the preset is newer than that, from the first version that has it.
Recipe preset(const std::string& name, int version = format_version);

/// Takes out of a saved recipe the keys that are newer than `version` and have no effect, so that
/// an old recipe is saved as its own release saved it.
void drop_unused_new_keys(Json& document, int version);

/// Gives the recipe the newest methods. Returns a sentence for each way in which its world will
/// differ.
std::vector<std::string> upgrade(Recipe& recipe);

}  // namespace comarca
