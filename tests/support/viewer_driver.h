// Drives the real window on a private Xvfb with xdotool, finding widgets through
// viewer/ui/widgets/probe.h.
#pragma once

#include "support/helpers.h"

namespace comarca {

/// A child process that is killed when this goes.
class Process {
 public:
  Process(const Scratch& folder, const std::string& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  bool has_exited();
  /// A field of /proc/PID/stat, counting from 1.
  long stat(int field) const;

 private:
  int id_;
  bool exited_ = false;
};

class ViewerDriver {
 public:
  ViewerDriver();

  /// Otherwise it draws at the lowest quality, which keeps a test quick.
  void use_a_newcomers_settings() const { fs::remove(config_file("settings.json")); }
  fs::path config_file(const std::string& name) const { return private_ / "comarca" / name; }
  void launch(const std::string& arguments);
  /// As the cross on its title bar does, and with no other input.
  void close_window() const;
  void kill() { viewer_.reset(); }
  Process& process() { return *viewer_; }

  /// What the probe last said of `name`; empty if nothing.
  std::string state(const std::string& name) const;
  /// Throws if `condition` does not come true.
  void wait_until(const std::string& what, const std::function<bool()>& condition) const;
  /// Until nothing is generated or refined any more.
  void settle() const;

  /// Runs xdotool, and waits until the window has taken in the input.
  void send(const std::string& arguments) const;
  /// A point of a widget, from (0, 0) top left to (1, 1).
  glm::ivec2 point(const std::string& widget, glm::vec2 at) const;
  void click(const std::string& widget, glm::vec2 at = {0.5, 0.5}, int button = 1) const;
  void drag(const std::string& widget, glm::vec2 from, glm::ivec2 by, int button = 1) const;
  /// Replaces the text of a field.
  void fill(const std::string& widget, const std::string& text) const;
  /// Presses Ctrl+S, and reads saved.json.
  Json saved() const;
  /// Answers the file browser.
  void choose_file(const std::string& name) const;
  /// The 3D picture once it has settled, without its corners where notices lie.
  Picture picture() const;

  Outcome on_display(const std::string& command) const;

  Scratch folder;

 private:
  Scratch private_;
  Process server_;
  std::string environment_;
  std::unique_ptr<Process> viewer_;
};

class Viewer : public testing::Test, public ViewerDriver {
 protected:
  void launch_small() { launch("--set map.grid=129 --resolution 257 --set trees.count=20000"); }
  void resize(int width, int height) const;
};

}  // namespace comarca
