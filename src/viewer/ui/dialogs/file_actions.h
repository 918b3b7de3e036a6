// The commands that open and save a recipe and the files that it names, with their dialogs.
#pragma once

#include "viewer/editor/commands.h"
#include "viewer/editor/document.h"
#include "viewer/editor/file_watcher.h"
#include "viewer/ui/dialogs/import_dialog.h"
#include "viewer/ui/dialogs/preset_picker.h"
#include "viewer/ui/dialogs/prompts.h"

namespace comarca {

class FileActions {
 public:
  FileActions(Document& document, Preferences& preferences, Prompts& prompts,
              const std::function<void()>& wake);

  void run(Command command);

  /// Opens a recipe, or imports a heightmap that carries none.
  void open(const fs::path& file);
  /// The same, but several heightmaps are tiles of one.
  void open(const std::vector<fs::path>& files);
  /// Asks for the file of the recipe's parameter `key`.
  void browse_for(const std::string& key);
  /// Runs `next`, unless there are unsaved changes that the user wants to go back to.
  void after_saving(const std::function<void()>& next);

  /// A row in the current window for the first file that cannot be read, if there is one.
  void draw_problem();
  void draw_dialogs();
  bool has_dialog() const { return presets_.open || import_dialog_.is_open(); }

 private:
  void save(const std::function<void()>& next);
  void save_as(const std::function<void()>& next);
  void write(const fs::path& file, const std::function<void()>& next);
  void pack(const fs::path& folder);
  void import(const std::vector<fs::path>& files);
  void follow_files();
  void follow_own_file();

  Document& document_;
  Preferences& preferences_;
  Prompts& prompts_;
  PresetPicker presets_;
  ImportDialog import_dialog_;
  FileWatcher watcher_;
  Hash watched_ = 0;  ///< the key of the recipe and file that are watched
};

}  // namespace comarca
