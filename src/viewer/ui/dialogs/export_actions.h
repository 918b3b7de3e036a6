// The commands that write the world or a picture of it, with their dialogs.
#pragma once

#include "core/geometry/picture.h"
#include "core/pipeline/worker.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/document.h"
#include "viewer/ui/dialogs/export_dialog.h"
#include "viewer/ui/dialogs/prompts.h"

namespace comarca {

/// Runs exports on a background thread, and reports their results as notices.
class ExportActions {
 public:
  /// A callback that renders the current view at a size in pixels.
  using ScreenshotRenderer = std::function<Picture(glm::ivec2 size)>;

  ExportActions(const Document& document, Preferences& preferences, Prompts& prompts,
                ScreenshotRenderer photographer, std::shared_ptr<TileCache> cache,
                const std::function<void()>& wake);

  /// The counts of the world that is shown, for estimating file sizes.
  ObjectCounts census;

  /// Handles an export command. `area` is the part of an endless world that exports should offer.
  void run(Command command, std::optional<Box> area);

  void draw_dialogs();
  bool has_dialog() const { return dialog_.open || sizing_screenshot_; }
  bool busy() const { return worker_.busy() || !screenshot_file_.empty(); }
  Worker& worker() { return worker_; }

 private:
  void ask_for_picture(const std::string& title, const std::vector<std::string>& extensions,
                       const char* name,
                       const std::function<void(const Recipe&, const fs::path&, Job&)>& write);
  void confirm();
  void export_again(std::optional<Box> area);
  void run_export(const LastExport& wish);
  void start(const std::function<void(Recipe&, Job&)>& task);
  void draw_screenshot_dialog();

  const Document& document_;
  Preferences& preferences_;
  Prompts& prompts_;
  ScreenshotRenderer photographer_;
  std::shared_ptr<TileCache> cache_;
  ExportDialog dialog_;
  bool sizing_screenshot_ = false;
  glm::ivec2 screenshot_size_{1920, 1080};
  fs::path screenshot_file_;  ///< a screenshot that is still to be drawn
  int exported_ = -1;         ///< the number of the document that was last exported
  Mailbox<std::string> reports_;
  Worker worker_;
};

}  // namespace comarca
