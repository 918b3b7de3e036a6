// The whole interface: lays out the panels, and routes commands to them.
#pragma once

#include "ui/file_actions.h"
#include "ui/recipe_panel.h"
#include "ui/stage.h"

namespace comarca {

class Workbench {
 public:
  /// `wake` makes the window draw a frame; any thread may call it.
  Workbench(Recipe recipe, const fs::path& file, const std::function<void()>& wake);

  /// Builds one ImGui frame.
  void draw(Input input);

  /// Seconds until the next frame is due without any input; none if never.
  std::optional<double> patience();

  std::string title() const;
  bool may_quit() const { return files_.may_quit(); }
  const Preferences& preferences() const { return preferences_; }
  const LiveScene::Update& last_update() const { return stage_.viewport.last_update; }

 private:
  void read_keys(Input& input);
  void draw_menus();
  void draw_status();
  void draw_help();
  void run(Command command);

  Notices notices_;
  Preferences preferences_;
  Document document_;
  Stage stage_;
  FileActions files_;
  RecipePanel panel_;
  std::vector<Command> commands_;
  bool helping_ = false;
};

}  // namespace comarca
