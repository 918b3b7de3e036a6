#include "viewer/render/gl/driver.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <utility>

namespace comarca::gl {
namespace {

// Only the main thread touches OpenGL.
Limits current_limits{};
std::string debug_messages;

void GLAD_API_PTR note_message(GLenum /*source*/, GLenum /*type*/, GLuint /*id*/,
                               GLenum /*severity*/, GLsizei /*length*/, const GLchar* message,
                               const void* /*user*/) {
  debug_messages += fmt::format("\n{}", message);
}

int integer(GLenum name) {
  std::array<GLint, 2> values{};  // a few names give a width and a height
  glGetIntegerv(name, values.data());
  return values[0];
}

Limits query_limits() {
  constexpr float useful_anisotropy = 8;
  const std::string_view renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  const bool software = std::ranges::any_of(
      std::array{"llvmpipe", "softpipe", "oftware", "Basic Render"},
      [&](const char* name) { return renderer.find(name) != std::string_view::npos; });
  float anisotropy = 1;
  if (GLAD_GL_EXT_texture_filter_anisotropic != 0 && !software)
    glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &anisotropy);
  return {integer(GL_MAX_TEXTURE_SIZE),
          std::min({integer(GL_MAX_TEXTURE_SIZE), integer(GL_MAX_RENDERBUFFER_SIZE),
                    integer(GL_MAX_VIEWPORT_DIMS)}),
          integer(GL_MAX_ARRAY_TEXTURE_LAYERS),
          integer(GL_MAX_SAMPLES),
          std::min(integer(GL_MAX_TEXTURE_IMAGE_UNITS), integer(GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS)),
          integer(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS),
          std::min(anisotropy, useful_anisotropy),
          software};
}

}  // namespace

bool wants_debug_output() { return std::getenv("COMARCA_GL_DEBUG") != nullptr; }

bool load(GLADloadfunc find_function) {
  if (gladLoadGL(find_function) < GLAD_MAKE_VERSION(3, 3)) return false;
  current_limits = query_limits();
  if (wants_debug_output() && GLAD_GL_KHR_debug != 0) {
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(note_message, nullptr);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    // Notifications only narrate, as in saying which memory a buffer was given.
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_NOTIFICATION, 0, nullptr,
                          GL_FALSE);
  }
  return true;
}

Limits& limits() { return current_limits; }

void check_errors(const char* doing) {
  const GLenum error = glGetError();
  const std::string messages = std::exchange(debug_messages, {});
  if (error == GL_OUT_OF_MEMORY)
    throw ResourceError(fmt::format("the graphics driver ran out of memory while {}", doing));
  if (error != GL_NO_ERROR)
    throw std::runtime_error(fmt::format("OpenGL error {:#x} while {}{}", error, doing, messages));
  if (!messages.empty())
    throw std::runtime_error(fmt::format("OpenGL complained while {}:{}", doing, messages));
}

}  // namespace comarca::gl
