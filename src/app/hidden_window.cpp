// Takes the place of render/gl/headless.cpp on systems that have no EGL.
#include "viewer/render/gl/driver.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <stdexcept>

#include "app/window.h"
#include "viewer/render/gl/headless.h"

namespace comarca::gl {

HeadlessContext::HeadlessContext() {
  glfwInit();
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  request_opengl();
  GLFWwindow* window = glfwCreateWindow(1, 1, "Comarca", nullptr, nullptr);
  if (window == nullptr)
    throw std::runtime_error(
        "there is no OpenGL 3.3 to draw with. `comarca export` and `comarca seeds` need none");
  handle_ = window;
  glfwMakeContextCurrent(window);
  if (!load(glfwGetProcAddress)) throw std::runtime_error("the OpenGL driver lacks version 3.3");
}

HeadlessContext::~HeadlessContext() {
  glfwDestroyWindow(static_cast<GLFWwindow*>(handle_));
  glfwTerminate();
}

}  // namespace comarca::gl
