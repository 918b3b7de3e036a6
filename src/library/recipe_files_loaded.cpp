// Loads the module of file readers from the library's own folder.
#include <dlfcn.h>

#include "core/base/platform.h"
#include "library/recipe_files.h"

namespace comarca {
namespace {

/// The module is never unloaded: the grids that it reads are freed by its code.
template <class Function, class Argument>
void call_module(const char* name, Argument& argument) {
  Dl_info own{};
  dladdr("an address in this library", &own);
  const fs::path file = fs::canonical(own.dli_fname).parent_path() / COMARCA_MODULE;
  std::exception_ptr error;
  reinterpret_cast<Function*>(load_function(file, name))(argument, error);
  if (error) std::rethrow_exception(error);
}

}  // namespace

void load_recipe_files(Recipe& recipe) {
  validate(recipe);
  bool names_files = false;
  for_each_file(as_group(describe(recipe)), "", [&](const std::string& key, SourceFile& /*file*/) {
    names_files |= key != "reference.file";  // which only the viewer reads
  });
  if (names_files) call_module<PrepareRecipe>("comarca_prepare_recipe", recipe);
}

void make_bundle(const BundleTask& task) { call_module<MakeBundle>("comarca_make_bundle", task); }

}  // namespace comarca
