// The top level of the interface: lays out the panels, and routes commands to them.
#pragma once

#include "viewer/ui/dialogs/export_actions.h"
#include "viewer/ui/dialogs/file_actions.h"
#include "viewer/ui/panels/main_view.h"
#include "viewer/ui/panels/recipe_panel.h"

namespace comarca {

class Workbench {
 public:
  /// `wake` makes the window draw a frame; any thread may call it.
  Workbench(Recipe recipe, const fs::path& file, const std::function<void()>& wake);

  /// Builds one ImGui frame.
  void draw(Input input);

  /// Seconds until the next frame is due even without input; nothing if the window may sleep.
  std::optional<double> frame_timeout();

  std::string title() const;
  bool may_quit() const { return may_quit_; }
  const Preferences& preferences() const { return preferences_; }
  const LiveScene::Update& last_update() const { return view_.viewport.last_update; }

 private:
  void read_keys(Input& input);
  void draw_menus();
  void draw_panes(const Input& input);
  void draw_banner();
  void take_dropped(const Input& input);
  void run(Command command);
  void escape();
  void quit();
  /// Updates `shown_` from the document, and regenerates if live updates are on.
  void follow_document();
  void follow_camera();
  /// Like `frame_timeout`, but only for work in progress, not for expiring notices.
  std::optional<double> work_timeout();

  Preferences preferences_;
  Prompts prompts_{{}, {}, FileBrowser(preferences_)};
  Document document_;
  SharedRecipe shown_;    ///< the document's recipe without hidden items and unreadable files
  Hash shown_from_ = 0;   ///< a hash of the inputs of `shown_`
  int camera_of_ = -1;    ///< the `Document::number` whose camera has been restored
  Hash saved_lists_ = 0;  ///< a hash of the recent files and export folder as last saved
  std::shared_ptr<TileCache> cache_ = std::make_shared<TileCache>();  ///< shared by all views
  MainView view_;
  FileActions files_;
  ExportActions exports_;
  RecipePanel panel_;
  std::vector<Command> commands_;
  bool showing_help_ = false;  ///< whether the list of shortcuts is open
  bool may_quit_ = false;
};

}  // namespace comarca
