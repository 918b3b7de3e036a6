#pragma once

#include <glad/gl.h>
#include <stdexcept>

namespace comarca::gl {

/// What the current context can do.
struct Limits {
  int texture_size;  ///< texels a side
  int target_size;   ///< pixels a side that can be drawn to
  int array_layers;
  int multisamples;
  int stage_units;  ///< textures that one shader can read
  int texture_units;
  float anisotropy;  ///< 1 where there is no such filtering, or it is too slow
  bool software;     ///< whether it draws on the CPU
};

/// The driver cannot hold what was asked of it. Less may succeed.
struct Exhausted : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Whether COMARCA_GL_DEBUG is set. If so, contexts are made with debug output, and
/// `check_errors` throws for any message from the driver.
bool wants_debug_output();

/// Call when a context has become current. Returns whether it has OpenGL 3.3.
bool load(GLADloadfunc find_function);

/// As `load` found them. They may be lowered, to draw as a weaker driver would.
Limits& limits();

/// Throws if OpenGL has recorded an error: `Exhausted` if it ran out of memory.
void check_errors(const char* doing);

}  // namespace comarca::gl
