// The GLFW window, with OpenGL and Dear ImGui set up in it.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "viewer/editor/commands.h"

struct GLFWwindow;

namespace comarca {

/// Sets GLFW's hints so that its next window has an OpenGL 3.3 core context.
void request_opengl();

/// Owns the window, collects its input, and begins and ends each frame.
class Window {
 public:
  /// Throws, with advice, where there is no display or OpenGL is too old.
  Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Sleeps until there is input or `frame_timeout` seconds have passed, then begins an ImGui
  /// frame.
  Input begin_frame(std::optional<double> frame_timeout);
  /// Renders the ImGui frame, swaps buffers, and updates the title bar.
  void end_frame(const std::string& title);

  /// Wakes `begin_frame` from its sleep. Any thread may call it.
  static void wake();

 private:
  /// Initialises GLFW, and terminates it on destruction.
  struct Library {
    Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library();
  };

  /// A queued input event. Older versions of ImGui poll their input, so events are fed to them over
  /// several frames.
  struct Event {
    std::function<void()> apply;
    bool ends_frame;  ///< whether the next event must wait for another frame
  };

  /// Installs GLFW's input callbacks.
  void listen();
  void on_key(int key, int scancode, int action, int modifiers);
  void wait(std::optional<double> frame_timeout);
  /// Scales the interface for the DPI of the monitor that the window is on.
  void follow_monitor();

  Library library_;
  GLFWwindow* window_ = nullptr;
  Input input_;
  std::deque<Event> events_;
  glm::vec2 mouse_{-1};
  std::array<bool, 3> buttons_{};
  int frames_owed_ = 2;  ///< ImGui needs a few frames after an event to settle its layout
  int pauses_ =
      0;  ///< presses of the Pause key, by which a test script knows that its input has arrived
  glm::vec2 scaling_{0};  ///< the arguments of `apply_theme`
  double frame_start_ = 0;
  std::string title_;
};

}  // namespace comarca
