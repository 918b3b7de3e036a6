// Crash recovery: copies of unsaved work.
#pragma once

#include <optional>

#include "io/files.h"
#include "recipe/recipe.h"

namespace comarca {

/// The file that a recipe is saved in.
struct RecipeOrigin {
  fs::path file;      ///< empty if it has none yet
  Hash contents = 0;  ///< a hash of the file's bytes when it was last read or written
};

/// This process's copy of unsaved work. The destructor removes it, unless an exception is
/// propagating.
class RecoveryCopy {
 public:
  explicit RecoveryCopy(const fs::path& folder);
  RecoveryCopy(const RecoveryCopy&) = delete;
  RecoveryCopy& operator=(const RecoveryCopy&) = delete;
  ~RecoveryCopy();

  /// Writes or replaces the copy.
  void keep(const Recipe& recipe, const RecipeOrigin& origin) const;
  /// Deletes the copy.
  void drop() const;

  /// The newest valid copy left behind by a process that is no longer running.
  std::optional<fs::path> abandoned() const;

 private:
  fs::path file_;
};

/// The file that a copy's recipe belongs in; empty if unknown.
RecipeOrigin origin_of_copy(const fs::path& copy);
void remove_copy(const fs::path& copy);

}  // namespace comarca
