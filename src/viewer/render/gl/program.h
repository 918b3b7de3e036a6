#pragma once

#include <span>
#include <string>
#include <string_view>

#include "viewer/render/gl/objects.h"

namespace comarca::gl {

/// The embedded shader `name` with its version line, `defines` and includes in place. The name
/// and every include are paths from shaders/, and each file is included at most once.
std::string shader_source(std::string_view name, std::string_view defines);

class Program : public Object<Kind::program> {
 public:
  Program(std::string_view vertex, std::string_view fragment, std::string_view defines);

  void use() const { glUseProgram(id()); }

  /// These set uniforms of the program in use.
  void set(const char* name, std::span<const float> values) const;
  void set(const char* name, int value) const;
  void set(const char* name, float value) const;
  void set(const char* name, glm::vec3 value) const;

  /// Has a uniform block, if the program uses it, read the buffer of `bytes` at `binding`.
  void bind_block(const char* name, int binding, std::size_t bytes) const;
};

}  // namespace comarca::gl
