// The commands that read or write files, with the dialogs that they need.
#pragma once

#include "core/picture.h"
#include "core/worker.h"
#include "editor/commands.h"
#include "editor/document.h"
#include "editor/file_watcher.h"
#include "editor/preferences.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/file_browser.h"
#include "ui/dialogs/import_dialog.h"
#include "ui/dialogs/preset_picker.h"
#include "ui/dialogs/question.h"
#include "ui/widgets/notices.h"

namespace comarca {

class FileActions {
 public:
  using Photographer = std::function<Picture(glm::ivec2 size)>;

  FileActions(Document& document, Preferences& preferences, Notices& notices,
              Photographer photographer, const std::function<void()>& wake);

  /// `area` is the part of an endless world that exports should offer.
  void run(Command command, std::optional<Box> area);

  /// Opens a recipe, or imports a heightmap that carries none.
  void open(const fs::path& file);
  /// The same, but several heightmaps are tiles of one.
  void open(const std::vector<fs::path>& files);
  /// Asks for the file of the recipe's parameter `key`.
  void browse_for(const std::string& key);

  void draw_dialogs();
  bool has_dialog() const;
  bool may_quit() const { return may_quit_; }
  Worker& exporter() { return exporter_; }

 private:
  void after_saving(std::function<void()> next);
  void save(bool ask_where, const std::function<void()>& next);
  void quit();
  void import(const std::vector<fs::path>& files);
  void follow_files();
  void export_heightmap(int bits, std::optional<Box> area);
  void export_map(std::optional<Box> area);
  void confirm_export();
  void export_again(std::optional<Box> area);
  void run_export(const LastExport& wish);
  void start_export(Worker::Task task);
  void draw_screenshot_dialog();

  Document& document_;
  Preferences& preferences_;
  Notices& notices_;
  Photographer photographer_;
  Question question_;
  FileBrowser browser_;
  ExportDialog export_dialog_;
  PresetPicker presets_;
  ImportDialog import_dialog_;
  FileWatcher watcher_;
  Hash watched_ = 0;  ///< the key of the recipe whose files are watched
  bool sizing_screenshot_ = false;
  glm::ivec2 screenshot_size_{1920, 1080};
  bool may_quit_ = false;
  bool exported_this_world_ = false;  ///< since it was opened or begun
  Mailbox<std::string> reports_;
  Worker exporter_;
};

}  // namespace comarca
