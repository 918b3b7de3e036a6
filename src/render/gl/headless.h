#pragma once

namespace comarca::gl {

/// An OpenGL 3.3 context that needs no display, current while it lives. It comes from EGL.
class HeadlessContext {
 public:
  HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

 private:
  void* display_ = nullptr;
};

}  // namespace comarca::gl
