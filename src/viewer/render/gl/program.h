// Compiles and links the embedded GLSL shaders.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "viewer/render/gl/objects.h"

namespace comarca::gl {

/// The source of the embedded shader `name`, with a version line and `defines` added and its
/// includes expanded. All paths are relative to shaders/, and each file is included at most once.
std::string shader_source(std::string_view name, std::string_view defines);

/// A linked shader program.
class Program : public Object<Kind::program> {
 public:
  /// Takes the names of two embedded shaders. Throws with the driver's log if they fail to link.
  Program(std::string_view vertex, std::string_view fragment, std::string_view defines);

  void use() const { glUseProgram(id()); }

  /// These set uniforms of the program in use.
  void set(const char* name, std::span<const float> values) const;
  void set(const char* name, int value) const;
  void set(const char* name, float value) const;
  void set(const char* name, glm::vec3 value) const;

  /// Attaches a uniform block to `binding`, if the program uses it. Throws unless its size is
  /// `bytes`.
  void bind_block(const char* name, int binding, std::size_t bytes) const;
};

}  // namespace comarca::gl
