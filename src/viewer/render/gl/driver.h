// Loads OpenGL, queries the driver's limits, and checks for errors.
#pragma once

#include <glad/gl.h>
#include <stdexcept>

namespace comarca::gl {

/// The limits of the current OpenGL context.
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

/// Thrown when the driver runs out of memory or a limit is exceeded. A smaller request may succeed.
struct ResourceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Whether COMARCA_GL_DEBUG is set. If so, contexts are made with debug output, and
/// `check_errors` throws for any message from the driver.
bool wants_debug_output();

/// Loads OpenGL's functions once a context is current. Returns false if it lacks OpenGL 3.3.
bool load(GLADloadfunc find_function);

/// The limits that `load` found. They may be lowered, to imitate a weaker driver.
Limits& limits();

/// Throws if OpenGL has recorded an error: `ResourceError` if it ran out of memory. `doing`
/// completes the message, as in "making a texture".
void check_errors(const char* doing);

}  // namespace comarca::gl
