// The names of undo steps.
#pragma once

#include <string>

#include "recipe/recipe.h"

namespace comarca {

/// Describes the first difference between two recipes in a few words, such as "Noise: Scale" or
/// "Add a lake stroke".
std::string name_of_change(Recipe before, Recipe after);

}  // namespace comarca
