#pragma once

#include <string>

#include "world/recipe.h"

namespace comarca {

/// A few words for the edit between two recipes, such as "Noise: Scale" or "Add a lake stroke".
std::string name_of_change(Recipe before, Recipe after);

}  // namespace comarca
