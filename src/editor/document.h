// The recipe being edited, with its file, its history and its copy against a crash.
#pragma once

#include <optional>

#include "formats/files.h"
#include "world/recipe.h"

namespace comarca {

class Document {
 public:
  /// Unsaved work is copied into `recovery_folder`, and removed from there on a clean exit.
  Document(Recipe start, const fs::path& file, const fs::path& recovery_folder);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  /// Panels edit this in place.
  Recipe recipe;

  /// Call after edits. An invalid one is taken back, and its InputError thrown. Edits gather into
  /// one step of history until a call with `finished` set.
  void settle(bool finished);

  /// Reads again those of the recipe's files that have changed on disk. Fails as `settle` does.
  void reload_files();

  /// The same, as no edit: a recipe that was saved stays so.
  void follow_files();
  /// The files that the recipe names.
  std::vector<fs::path> named_files();

  bool can_undo() const { return step_ > 0; }
  bool can_redo() const { return step_ + 1 < history_.size(); }
  void undo();
  void redo();

  /// Starts on another recipe, which has nothing unsaved. It can be undone like any edit.
  void replace(Recipe other, const fs::path& file);
  /// Returns the notes of the reader.
  std::vector<std::string> open(const fs::path& file);
  void save(const fs::path& file);

  const fs::path& file() const { return file_; }
  bool is_unsaved() const { return current_.key != saved_key_; }
  /// The recipe as it last settled, which is valid.
  const SharedRecipe& current() const { return current_; }
  /// What a parameter is reset to: the recipe as it was opened.
  const SharedRecipe& baseline() const { return baseline_; }

  /// The newest copy that a process which is no longer running left behind.
  std::optional<fs::path> abandoned_work() const;
  void recover(const fs::path& copy);

 private:
  void go_to(std::size_t step);
  void keep_recovery_copy();

  SharedRecipe current_;
  SharedRecipe baseline_;
  Hash saved_key_;
  Hash copied_key_;  ///< what a crash would now leave
  fs::path file_;
  fs::path recovery_file_;
  std::vector<SharedRecipe> history_;
  std::size_t step_ = 0;
};

}  // namespace comarca
