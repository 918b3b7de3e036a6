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

extern "C" [[gnu::visibility("default")]] comarca::MakeBundle comarca_make_bundle;

void comarca_make_bundle(const comarca::BundleTask& task, std::exception_ptr& error) {
  try {
    comarca::fill_bundle(task);
  } catch (...) {
    error = std::current_exception();
  }
}
