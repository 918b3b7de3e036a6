// The files that a recipe names.
#pragma once

#include "world/recipe.h"

namespace comarca {

/// A file that a recipe names, and why it cannot be used.
struct FileProblem {
  std::string key;
  std::filesystem::path file;
  std::string reason;

  std::string message() const { return key + ": " + reason; }
};

/// Validates the recipe, reads its heightmap, and checks that its other files can be read. A file
/// is read again if it has changed since the last call. Errors name the key.
void prepare(Recipe& recipe);

/// The same, but files that cannot be read are left unread, and returned.
std::vector<FileProblem> prepare_what_exists(Recipe& recipe);

/// The recipe as it can be grown and drawn after `prepare_what_exists`.
Recipe without_unread_files(Recipe recipe);

}  // namespace comarca
