// The recipe being edited, with its file, its history and its copy against a crash.
#pragma once

#include <optional>

#include "editor/recovery.h"
#include "formats/recipe/sources.h"

namespace comarca {

class Document {
 public:
  /// Unsaved work is copied into `recovery_folder`, and removed from there on a clean exit.
  Document(Recipe start, const fs::path& file, const fs::path& recovery_folder);

  /// Panels edit this in place.
  Recipe recipe;

  /// Call after edits. An invalid one is taken back, and its InputError thrown. Edits gather into
  /// one step of history until a call with `finished` set.
  void settle(bool finished);

  /// Reads again those of the recipe's files that have changed on disk. That is no edit: a recipe
  /// that was saved stays so.
  void follow_files();
  /// The files that the recipe names.
  std::vector<fs::path> named_files();
  /// Those that cannot be read. The recipe keeps their names.
  const std::vector<FileProblem>& problems() const { return problems_; }
  /// Puts `found` in the place of a file that cannot be read, and looks beside it for the others.
  void relocate(const FileProblem& problem, const fs::path& found);

  bool can_undo() const { return step_ > 0; }
  bool can_redo() const { return step_ + 1 < history_.size(); }
  /// What they would do, in a few words; empty if nothing.
  std::string undo_name() const { return history_[step_].name; }
  std::string redo_name() const { return can_redo() ? history_[step_ + 1].name : ""; }
  void undo();
  void redo();

  /// Starts on another recipe, which has nothing unsaved. Undo returns to this one and its file.
  void replace(Recipe other, const fs::path& file);
  /// Returns the notes of the reader.
  std::vector<std::string> open(const fs::path& file);
  void save(const fs::path& file);

  const fs::path& file() const { return sitting().origin.file; }
  bool is_unsaved() const { return current_.key != sitting().saved_key; }
  /// Counts the recipes that have been opened or begun; this one's number.
  int number() const { return history_[step_].sitting; }

  /// Whether the file holds something else than what was last read from it or written to it.
  bool changed_outside() const;
  /// Takes the recipe from the file again, as a step that can be undone.
  void reload();
  /// The file is gone, so the recipe counts as unsaved.
  void lose_file();

  /// The recipe as it last settled, which is valid.
  const SharedRecipe& current() const { return current_; }
  /// What a parameter is reset to: the recipe as it was opened.
  const SharedRecipe& baseline() const { return sitting().baseline; }

  std::optional<fs::path> abandoned_work() const { return recovery_.abandoned(); }
  void recover(const fs::path& copy);

 private:
  /// The work on one recipe, from its opening on.
  struct Sitting {
    RecipeOrigin origin;
    SharedRecipe baseline;
    std::optional<Hash> saved_key;
  };

  struct Step {
    SharedRecipe recipe;
    int sitting;
    std::string name;
  };

  const Sitting& sitting() const { return sittings_[number()]; }
  Sitting& sitting() { return sittings_[number()]; }
  void adopt(Recipe other);
  void add_step(int sitting, std::string name);
  void go_to(std::size_t step);
  void keep_recovery_copy();

  SharedRecipe current_;
  std::vector<FileProblem> problems_;
  std::vector<Sitting> sittings_;
  std::vector<Step> history_;
  std::size_t step_ = 0;
  RecoveryCopy recovery_;
  Hash copied_key_ = 0;  ///< of what a crash would now leave
};

}  // namespace comarca
