// Loads the module of file readers from the library's own folder.
#include <dlfcn.h>

#include "core/base/platform.h"
#include "library/recipe_files.h"

namespace comarca {
namespace {

/// The module is never unloaded: the grids that it reads are freed by its code.
PrepareRecipe& open_file_module() {
  Dl_info own{};
  dladdr("an address in this library", &own);
  const fs::path file = fs::canonical(own.dli_fname).parent_path() / COMARCA_MODULE;
  return *reinterpret_cast<PrepareRecipe*>(load_function(file, "comarca_prepare_recipe"));
}

}  // namespace

void load_recipe_files(Recipe& recipe) {
  validate(recipe);
  bool names_files = false;
  for_each_file(as_group(describe(recipe)), "", [&](const std::string& key, SourceFile& /*file*/) {
    names_files |= key != "reference.file";  // which only the viewer reads
  });
  if (!names_files) return;
  std::exception_ptr error;
  open_file_module()(recipe, error);
  if (error) std::rethrow_exception(error);
}

}  // namespace comarca
