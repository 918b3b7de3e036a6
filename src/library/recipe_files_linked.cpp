// For Windows, where the readers' libraries are static, and for the Godot add-on, which always
// needs them.
#include "io/recipe/sources.h"
#include "library/recipe_files.h"

namespace comarca {

void load_recipe_files(Recipe& recipe) { prepare(recipe); }

void make_bundle(const BundleTask& task) { fill_bundle(task); }

}  // namespace comarca
