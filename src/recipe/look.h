// A look: the part of a recipe that dresses its land, to lay over any other.
#pragma once

#include "recipe/recipe.h"

namespace comarca {

/// The recipe's layers, species, ground cover, scatter rules and models of buildings, as the JSON
/// of a recipe. File names are relative to `folder`.
std::string look_text(Recipe recipe, const std::filesystem::path& folder);

/// Gives `recipe` the look of `dressed`. Returns messages on the brush strokes that it loses.
std::vector<std::string> wear_look(Recipe& recipe, const Recipe& dressed);

}  // namespace comarca
