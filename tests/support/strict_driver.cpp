// The tests, and the programs that they start, draw with Mesa in software, whatever other drivers
// the machine has. They get no more than OpenGL 3.3 core, and fail on any message from the driver.
#include <gtest/gtest.h>
#include <cstdlib>

namespace comarca {

namespace {

class StrictDriver : public testing::Environment {
  void SetUp() override {
    setenv("COMARCA_GL_DEBUG", "1", 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("__GLX_VENDOR_LIBRARY_NAME", "mesa", 1);  // for windows, which draw through GLX
    setenv("MESA_GL_VERSION_OVERRIDE", "3.3FC", 1);
    setenv("MESA_GLSL_VERSION_OVERRIDE", "330", 1);
  }
};

const testing::Environment* const strict_driver =
    testing::AddGlobalTestEnvironment(new StrictDriver);

}  // namespace

}  // namespace comarca
