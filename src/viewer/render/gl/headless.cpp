#include "viewer/render/gl/headless.h"

#include <array>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "viewer/render/gl/driver.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace comarca::gl {
namespace {

bool make_current(EGLDisplay display) {
  const std::array<EGLint, 9> version{
      EGL_CONTEXT_MAJOR_VERSION,
      3,
      EGL_CONTEXT_MINOR_VERSION,
      3,
      EGL_CONTEXT_OPENGL_PROFILE_MASK,
      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
      EGL_CONTEXT_FLAGS_KHR,  // EGL 1.4 has no other way to ask for debugging
      wants_debug_output() ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0,
      EGL_NONE};
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
  eglBindAPI(EGL_OPENGL_API);
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
  return context != EGL_NO_CONTEXT &&
         eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE &&
         load(eglGetProcAddress);
}

/// Whether LIBGL_ALWAYS_SOFTWARE is set. We must honour it ourselves: Mesa ignores it for an
/// explicitly chosen device, and other drivers always do.
bool wants_software() {
  const char* setting = std::getenv("LIBGL_ALWAYS_SOFTWARE");
  const std::string_view value = setting != nullptr ? setting : "";
  return value == "1" || value == "true";
}

bool is_mesa_software(EGLDeviceEXT device) {
  const auto query = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(
      eglGetProcAddress("eglQueryDeviceStringEXT"));
  const char* extensions = query(device, EGL_EXTENSIONS);
  return extensions != nullptr &&
         std::string_view(extensions).find("EGL_MESA_device_software") != std::string_view::npos;
}

}  // namespace

HeadlessContext::HeadlessContext() {
  const auto query =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  std::array<EGLDeviceEXT, 16> devices{};  // GPUs come first, and Mesa's software device last
  EGLint count = 0;
  if (query != nullptr) query(devices.size(), devices.data(), &count);
  for (int i = 0; i < count; ++i) {
    if (wants_software() && !is_mesa_software(devices[i])) continue;
    handle_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr);
    if (make_current(handle_)) return;
  }
  throw std::runtime_error(
      "EGL offers no OpenGL 3.3 to draw with. `comarca export` and `comarca seeds` need none");
}

// The display is shared by the process, and is not terminated: Mesa leaks when it is unloaded.
HeadlessContext::~HeadlessContext() {
  eglDestroyContext(handle_, eglGetCurrentContext());
  eglMakeCurrent(handle_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

}  // namespace comarca::gl
