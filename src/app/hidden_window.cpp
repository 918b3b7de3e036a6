// Takes the place of render/gl/headless.cpp on systems that have no EGL.
#include <glad/gl.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <stdexcept>

#include "render/gl/headless.h"

namespace comarca::gl {

HeadlessContext::HeadlessContext() {
  glfwInit();
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  GLFWwindow* window = glfwCreateWindow(1, 1, "Comarca", nullptr, nullptr);
  if (window == nullptr)
    throw std::runtime_error(
        "there is no OpenGL 3.3 to draw with. `comarca export` and `comarca seeds` need none");
  handle_ = window;
  glfwMakeContextCurrent(window);
  gladLoadGL(glfwGetProcAddress);
}

HeadlessContext::~HeadlessContext() {
  glfwDestroyWindow(static_cast<GLFWwindow*>(handle_));
  glfwTerminate();
}

}  // namespace comarca::gl
