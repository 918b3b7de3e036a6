// The commands that open and save a recipe and the files that it names, with their dialogs.
#pragma once

#include "viewer/editor/commands.h"
#include "viewer/editor/document.h"
#include "viewer/editor/file_watcher.h"
#include "viewer/ui/dialogs/import_dialog.h"
#include "viewer/ui/dialogs/preset_picker.h"
#include "viewer/ui/dialogs/prompts.h"

namespace comarca {

/// Handles the File menu, and reloads files that change on disk.
class FileActions {
 public:
  FileActions(Document& document, Preferences& preferences, Prompts& prompts,
              const std::function<void()>& wake);

  void run(Command command);

  /// Opens a recipe, or imports a heightmap that carries none.
  void open(const fs::path& file);
  /// As above, but imports several heightmaps as the tiles of one.
  void open(const std::vector<fs::path>& files);
  /// Opens the file browser to set the recipe's parameter `key`.
  void browse_for(const std::string& key);
  /// Offers to save any unsaved changes, and then runs `next` unless the user cancels.
  void confirm_unsaved_then(const std::function<void()>& next);

  /// Draws a row in the current window about the first file that cannot be read, if there is one.
  void draw_problem();
  void draw_dialogs();
  bool has_dialog() const { return presets_.open || import_dialog_.is_open(); }

 private:
  void save(const std::function<void()>& next);
  void save_as(const std::function<void()>& next);
  void write(const fs::path& file, const std::function<void()>& next);
  void pack(const fs::path& folder);
  void import(const std::vector<fs::path>& files);
  /// Keeps the watcher's list current, and reacts to the files that have changed.
  void follow_files();
  /// Reacts to a change of the recipe's own file.
  void follow_own_file();

  Document& document_;
  Preferences& preferences_;
  Prompts& prompts_;
  PresetPicker presets_;
  ImportDialog import_dialog_;
  FileWatcher watcher_;
  Hash watched_ = 0;  ///< a hash of the recipe and file name that the watcher was set up for
};

}  // namespace comarca
