// Drives the real window on a private Xvfb with xdotool, finding widgets through ui/probe.h.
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
  void use_a_newcomers_settings() const { fs::remove(private_ / "comarca/settings.json"); }
  void launch(const std::string& arguments);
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

}  // namespace comarca
