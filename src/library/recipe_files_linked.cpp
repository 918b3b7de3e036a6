// For Windows, where the readers' libraries are static, and cost nothing until they are called.
#include "io/recipe/sources.h"
#include "library/recipe_files.h"

namespace comarca {

void load_recipe_files(Recipe& recipe) { prepare(recipe); }

}  // namespace comarca
