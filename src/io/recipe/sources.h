// Loading the files that a recipe refers to.
#pragma once

#include "recipe/recipe.h"

namespace comarca {

/// A file that a recipe refers to, and why it cannot be used.
struct FileProblem {
  std::string key;
  std::filesystem::path file;
  std::string reason;

  std::string message() const { return key + ": " + reason; }
};

/// Whether a key names a model, or a list of them.
bool is_model_key(const std::string& key);

/// Validates the recipe, loads its heightmap and masks, and checks that its other files can be
/// read. A file is reloaded only if it has changed since the last call. Throws an InputError that
/// names the key.
void prepare(Recipe& recipe);

/// Like `prepare`, but returns the files that cannot be read instead of throwing for them.
std::vector<FileProblem> prepare_readable_files(Recipe& recipe);

/// Drops the references to files that `prepare_readable_files` could not read, so that the recipe
/// can be generated and drawn.
Recipe without_unread_files(Recipe recipe);

}  // namespace comarca
