// The whole interface: lays out the panels, and routes commands to them.
#pragma once

#include "ui/dialogs/file_actions.h"
#include "ui/panels/main_view.h"
#include "ui/panels/recipe_panel.h"

namespace comarca {

class Workbench {
 public:
  /// `wake` makes the window draw a frame; any thread may call it.
  Workbench(Recipe recipe, const fs::path& file, const std::function<void()>& wake);

  /// Builds one ImGui frame.
  void draw(Input input);

  /// Seconds until the next frame is due without any input; none if never.
  std::optional<double> frame_timeout();

  std::string title() const;
  bool may_quit() const { return files_.may_quit(); }
  const Preferences& preferences() const { return preferences_; }
  const LiveScene::Update& last_update() const { return view_.viewport.last_update; }

 private:
  void read_keys(Input& input);
  void draw_menus();
  void draw_status();
  void draw_help(const std::string& movement_keys);
  void run(Command command);

  Notices notices_;
  Preferences preferences_;
  Document document_;
  MainView view_;
  FileActions files_;
  RecipePanel panel_;
  std::vector<Command> commands_;
  bool helping_ = false;
};

}  // namespace comarca
