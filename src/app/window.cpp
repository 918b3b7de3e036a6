#include "app/window.h"

#include <fmt/format.h>

#include "app/keyboard.h"
#include "core/base/platform.h"
#include "viewer/ui/widgets/probe.h"
#include "viewer/ui/widgets/theme.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

namespace comarca {
namespace {

[[noreturn]] void give_up(const char* problem) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  throw std::runtime_error(
      fmt::format("{} ({}). `comarca export -o DIR` writes a world with no display or OpenGL",
                  problem, reason != nullptr ? reason : "no reason given"));
}

}  // namespace

void request_opengl() {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, gl::wants_debug_output() ? GLFW_TRUE : GLFW_FALSE);
}

Window::Library::Library() {
  if (glfwInit() == GLFW_FALSE) give_up("there is no display to open the viewer on");
}

Window::Library::~Library() { glfwTerminate(); }

Window::Window() {
  request_opengl();
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "comarca");
#ifdef GLFW_WAYLAND_APP_ID  // from GLFW 3.4
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "comarca");
#endif
  window_ = glfwCreateWindow(1280, 720, "Comarca", nullptr, nullptr);
  if (window_ == nullptr) give_up("the viewer needs OpenGL 3.3");
  glfwSetWindowSizeLimits(window_, 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window_);
  if (!gl::load(glfwGetProcAddress)) give_up("the viewer needs OpenGL 3.3");
  glfwSwapInterval(gl::limits().software ? 0 : 1);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  listen();
  ImGui_ImplGlfw_InitForOpenGL(window_, !COMARCA_IMGUI_POLLS_INPUT);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  follow_monitor();
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Window::follow_monitor() {
  glm::ivec2 units(0);
  glm::ivec2 pixels(0);
  float scale = 1;
  glfwGetWindowSize(window_, &units.x, &units.y);
  glfwGetFramebufferSize(window_, &pixels.x, &pixels.y);
  glfwGetWindowContentScale(window_, &scale, nullptr);
  // Rounded, since a fractional scale leaves the ratio a little different at each size.
  const float density =
      std::max(std::round(8 * float(pixels.x) / float(std::max(units.x, 1))) / 8, 1.0F);
  const glm::vec2 scaling(std::max(scale / density, 1.0F), density);
  if (std::exchange(scaling_, scaling) == scaling) return;
  apply_theme(scaling.x, scaling.y);
  ImGui_ImplOpenGL3_DestroyDeviceObjects();  // the font's texture is among them
  ImGui_ImplOpenGL3_CreateDeviceObjects();
}

void Window::listen() {
  static constexpr auto self = [](GLFWwindow* window) -> Window& {
    Window& owner = *static_cast<Window*>(glfwGetWindowUserPointer(window));
    owner.input_.any = true;
    return owner;
  };
  glfwSetWindowUserPointer(window_, this);
  glfwSetWindowCloseCallback(window_, [](GLFWwindow* w) {
    self(w);
    if (glfwGetWindowAttrib(w, GLFW_ICONIFIED) != 0)
      glfwRestoreWindow(w);  // it may have a question
  });
  glfwSetWindowRefreshCallback(window_, [](GLFWwindow* w) { self(w); });
  glfwSetWindowContentScaleCallback(window_,
                                    [](GLFWwindow* w, float /*x*/, float /*y*/) { self(w); });
  glfwSetKeyCallback(window_, [](GLFWwindow* w, int key, int scancode, int action, int modifiers) {
    self(w).on_key(key, scancode, action, modifiers);
  });
  glfwSetDropCallback(window_, [](GLFWwindow* w, int count, const char** paths) {
    for (const char* path : std::span(paths, count))
      self(w).input_.dropped.push_back(path_from_utf8(path));
    glm::dvec2 place(0);
    glfwGetCursorPos(w, &place.x, &place.y);
    self(w).input_.drop_place = place;
  });
  glfwSetCharCallback(window_, [](GLFWwindow* w, unsigned letter) {
    self(w).events_.push_back({[=] { ImGui_ImplGlfw_CharCallback(w, letter); }, false});
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* w, double x, double y) {
    self(w).events_.push_back({[=] { ImGui_ImplGlfw_ScrollCallback(w, x, y); }, false});
  });
  glfwSetCursorPosCallback(window_, [](GLFWwindow* w, double x, double y) {
    self(w).events_.push_back({[=] { self(w).mouse_ = {x, y}; }, false});
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* w, int button, int action, int /*modifiers*/) {
    if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
    self(w).events_.push_back({[] {}, true});  // the pointer arrives a frame before it clicks
    self(w).events_.push_back({[=] { self(w).buttons_[button] = action == GLFW_PRESS; }, true});
  });
}

void Window::on_key(int key, int scancode, int action, int modifiers) {
  if (action == GLFW_RELEASE && key == GLFW_KEY_PAUSE) ++pauses_;
  if (action == GLFW_PRESS) input_.keys.push_back(shortcut_name(key, scancode, modifiers));
  // Letters reach ImGui as text, so typing need not wait a frame for each.
  const bool is_text = key < GLFW_KEY_ESCAPE && (modifiers & GLFW_MOD_CONTROL) == 0;
  const bool is_shift = key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT;
  // Older versions of ImGui match Ctrl+C and Ctrl+V by key position, so translate the key.
  const int meant = key_in_layout(key, scancode);
  if (meant == GLFW_KEY_UNKNOWN) return;
  if (!is_text && !is_shift) events_.push_back({[] {}, true});
  events_.push_back(
      {[=, this] { ImGui_ImplGlfw_KeyCallback(window_, meant, scancode, action, modifiers); },
       !is_text && !is_shift});
}

void Window::wait(std::optional<double> frame_timeout) {
  if (frames_owed_ > 0 || !events_.empty() || held_movement(window_) != glm::vec3(0)) {
    glfwPollEvents();
  } else if (frame_timeout) {
    glfwWaitEventsTimeout(*frame_timeout);
  } else {
    glfwWaitEvents();
    frames_owed_ = 3;  // whatever woke it may open a dialog
  }
  const auto is_hidden = [&] {
    glm::ivec2 pixels(0);
    glfwGetFramebufferSize(window_, &pixels.x, &pixels.y);
    return pixels.x == 0 || pixels.y == 0 || glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0;
  };
  while (is_hidden() && glfwWindowShouldClose(window_) == GLFW_FALSE) glfwWaitEvents();
}

Input Window::begin_frame(std::optional<double> frame_timeout) {
  wait(frame_timeout);
  frame_start_ = input_.now = glfwGetTime();
  input_.any = input_.any || !events_.empty();
  frames_owed_ = input_.any ? 3 : std::max(frames_owed_ - 1, 0);
  input_.heading = held_movement(window_);
  input_.movement_keys = movement_key_names();
  input_.close_requested = glfwWindowShouldClose(window_) == GLFW_TRUE;
  glfwSetWindowShouldClose(window_, GLFW_FALSE);

  follow_monitor();
  ImGui_ImplOpenGL3_NewFrame();
#if COMARCA_IMGUI_POLLS_INPUT
  for (bool done = false; !done && !events_.empty(); events_.pop_front()) {
    events_.front().apply();
    done = events_.front().ends_frame;
  }
  ImGui_ImplGlfw_NewFrame();
  ImGui::GetIO().MousePos = im(mouse_);
  std::ranges::copy(buttons_, ImGui::GetIO().MouseDown);
#else
  events_.clear();  // ImGui's own callbacks have queued them
  ImGui_ImplGlfw_NewFrame();
#endif
  ImGui::NewFrame();
  return std::exchange(input_, {});
}

void Window::end_frame(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
  ImGui::Render();
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  gl::check_errors("drawing the window");
  glfwSwapBuffers(window_);
  input_.last_frame_seconds = glfwGetTime() - frame_start_;
  probe::state("frame", std::to_string(ImGui::GetFrameCount()));
  probe::state("pending", frames_owed_ > 0 || !events_.empty() ? "yes" : "no");
  probe::state("pauses", std::to_string(pauses_));
  probe::state("frame seconds", std::to_string(input_.last_frame_seconds));
  probe::end_frame();
}

void Window::wake() { glfwPostEmptyEvent(); }

}  // namespace comarca
