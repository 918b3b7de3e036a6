// The GLFW window, with OpenGL and Dear ImGui set up in it.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "viewer/editor/commands.h"

struct GLFWwindow;

namespace comarca {

/// Asks GLFW for OpenGL 3.3 core in the next window that it makes.
void request_opengl();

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
  void end_frame(const std::string& title);

  /// Ends the sleep. Any thread may call it.
  static void wake();

 private:
  struct Library {
    Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library();
  };

  /// Something for ImGui, which an old one must be given a frame at a time.
  struct Event {
    std::function<void()> apply;
    bool ends_frame;
  };

  void listen();
  void on_key(int key, int scancode, int action, int modifiers);
  void wait(std::optional<double> frame_timeout);
  /// Sizes the interface for the monitor that the window is on.
  void follow_monitor();

  Library library_;
  GLFWwindow* window_ = nullptr;
  Input input_;
  std::deque<Event> events_;
  glm::vec2 mouse_{-1};
  std::array<bool, 3> buttons_{};
  int frames_owed_ = 2;  ///< ImGui needs a few frames after an event to settle its layout
  int pauses_ =
      0;  ///< presses of the Pause key, by which a script knows that its input has arrived
  glm::vec2 scaling_{0};  ///< the arguments of `apply_theme`
  double frame_start_ = 0;
  std::string title_;
};

}  // namespace comarca
