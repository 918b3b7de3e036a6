// OpenGL without a window, for rendering from the command line and in tests.
#pragma once

namespace comarca::gl {

/// An OpenGL 3.3 context with nothing on screen, current while it lives. It comes from EGL, which
/// needs no display, or from a hidden window on systems that have no EGL.
class HeadlessContext {
 public:
  HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

 private:
  void* handle_ = nullptr;  ///< the EGL display, or the window
};

}  // namespace comarca::gl
