// The recipe being edited, with its file, its undo history and its crash-recovery copy.
#pragma once

#include <optional>

#include "io/recipe/sources.h"
#include "viewer/editor/recovery.h"

namespace comarca {

class Document {
 public:
  /// Unsaved work is copied into `recovery_folder`. The copy is removed on a clean exit.
  Document(Recipe start, const fs::path& file, const fs::path& recovery_folder);

  /// The working copy. Panels edit it in place, and `commit_edits` validates it.
  Recipe recipe;

  /// Validates the edits made to `recipe` and makes them current. If they are invalid, reverts them
  /// and throws InputError. Edits merge into one undo step until a call with `finished` set.
  void commit_edits(bool finished);

  /// Reloads the files that the recipe refers to, if they have changed on disk. This is not an
  /// edit: a saved recipe still counts as saved.
  void follow_files();
  /// The files that the recipe refers to, such as heightmaps and textures.
  std::vector<fs::path> named_files();
  /// The referenced files that cannot be read. The recipe keeps their paths.
  const std::vector<FileProblem>& problems() const { return problems_; }
  /// Replaces an unreadable file by `found`, and looks for the other missing files relative to it.
  void relocate(const FileProblem& problem, const fs::path& found);

  bool can_undo() const { return step_ > 0; }
  bool can_redo() const { return step_ + 1 < history_.size(); }
  /// The names of the steps that undo and redo would apply; empty if there is no such step.
  std::string undo_name() const { return history_[step_].name; }
  std::string redo_name() const { return can_redo() ? history_[step_ + 1].name : ""; }
  void undo();
  void redo();

  /// Switches to another recipe, which counts as saved. Undo returns to the previous recipe and its
  /// file.
  void replace(Recipe other, const fs::path& file);
  /// Switches to the recipe in `file`, and returns the reader's notes for the user.
  std::vector<std::string> open(const fs::path& file);
  void save(const fs::path& file);

  /// The file that the recipe is saved in; empty if it has none.
  const fs::path& file() const { return session().origin.file; }
  /// The file that the recipe was last read from or saved to. Unlike `file`, this may be an
  /// export's heightmap or world.json.
  const fs::path& source() const { return file().empty() ? session().opened : file(); }
  bool is_unsaved() const { return current_.key != session().saved_key; }
  /// Identifies the current recipe among those opened or started in this document. Edits do not
  /// change the number.
  int number() const { return history_[step_].session; }

  /// Whether another program has changed the file since this document last read or wrote it.
  bool changed_outside() const;
  /// Reads the recipe from its file again, as an undoable step.
  void reload();
  /// Marks the recipe as unsaved, as when its file has been deleted.
  void lose_file();

  /// The recipe as last committed, which is always valid.
  const SharedRecipe& current() const { return current_; }
  /// The recipe as it was opened. Resetting a parameter takes the value from here.
  const SharedRecipe& baseline() const { return session().baseline; }

  /// The newest recovery copy that a crashed process left behind, if any.
  std::optional<fs::path> abandoned_work() const { return recovery_.abandoned(); }
  /// Opens a recovery copy as unsaved work, and deletes the copy.
  void recover(const fs::path& copy);

 private:
  /// The state of one recipe's editing session, which starts when the recipe is opened.
  struct Session {
    RecipeOrigin origin;
    SharedRecipe baseline;
    std::optional<Hash> saved_key;  ///< the recipe's key when last saved; empty if the file is lost
    fs::path opened;                ///< the file that it was read from
  };

  /// An entry of the undo history.
  struct Step {
    SharedRecipe recipe;
    int session;  ///< an index into `sessions_`
    std::string name;
  };

  const Session& session() const { return sessions_[number()]; }
  Session& session() { return sessions_[number()]; }
  /// Loads a recipe's files and makes it current, without touching the history.
  void adopt(Recipe other);
  void add_step(int session, std::string name);
  void go_to(std::size_t step);
  /// Writes the recovery copy if there is unsaved work, and otherwise removes it.
  void update_recovery_copy();

  SharedRecipe current_;
  std::vector<FileProblem> problems_;
  std::vector<Session> sessions_;
  std::vector<Step> history_;
  std::size_t step_ = 0;
  RecoveryCopy recovery_;
  Hash recovery_key_ = 0;  ///< identifies the recovery copy's contents; 0 if there is no copy
};

}  // namespace comarca
