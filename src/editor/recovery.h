// Copies of unsaved work, against a crash.
#pragma once

#include <optional>

#include "formats/files.h"
#include "world/recipe.h"

namespace comarca {

/// The file that a recipe is saved in.
struct RecipeOrigin {
  fs::path file;      ///< empty if it has none yet
  Hash contents = 0;  ///< a hash of its bytes when we last read or wrote it
};

/// This process's copy of unsaved work. It is removed on a clean exit.
class RecoveryCopy {
 public:
  explicit RecoveryCopy(const fs::path& folder);
  RecoveryCopy(const RecoveryCopy&) = delete;
  RecoveryCopy& operator=(const RecoveryCopy&) = delete;
  ~RecoveryCopy();

  void keep(const Recipe& recipe, const RecipeOrigin& origin) const;
  void drop() const;

  /// The newest readable copy that a process which is no longer running left behind.
  std::optional<fs::path> abandoned() const;

 private:
  fs::path file_;
};

RecipeOrigin origin_of_copy(const fs::path& copy);
void remove_copy(const fs::path& copy);

}  // namespace comarca
