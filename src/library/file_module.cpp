// The module of file readers that recipe_files_loaded.cpp loads.
#include "io/recipe/sources.h"
#include "library/recipe_files.h"

extern "C" [[gnu::visibility("default")]] comarca::PrepareRecipe comarca_prepare_recipe;

void comarca_prepare_recipe(comarca::Recipe& recipe, std::exception_ptr& error) {
  try {
    comarca::prepare(recipe);
  } catch (...) {
    error = std::current_exception();
  }
}
