#include "viewer/render/gl/program.h"

#include <fmt/format.h>

#include <array>
#include <set>
#include <sstream>

#include "core/base/assets.h"

namespace comarca::gl {
namespace {

void append_shader(const std::string& name, std::set<std::string>& included, std::string& source) {
  constexpr std::string_view directive = "#include \"";
  if (!included.insert(name).second) return;
  std::istringstream lines{std::string(assets().at("shaders/" + name))};
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(directive)) {
      append_shader(line.substr(directive.size(), line.rfind('"') - directive.size()), included,
                    source);
    } else {
      source += line + '\n';
    }
  }
}

}  // namespace

std::string shader_source(std::string_view name, std::string_view defines) {
  std::string source = fmt::format("#version 330 core\n{}\n", defines);
  std::set<std::string> included;
  append_shader(std::string(name), included, source);
  return source;
}

Program::Program(std::string_view vertex, std::string_view fragment, std::string_view defines) {
  std::string log;
  std::array<char, 4096> text{};
  for (const auto& [stage, name] :
       {std::pair(GL_VERTEX_SHADER, vertex), {GL_FRAGMENT_SHADER, fragment}}) {
    const std::string source = shader_source(name, defines);
    const char* start = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &start, nullptr);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, text.size(), nullptr, text.data());
    log += text.data();
    glAttachShader(id(), shader);
    glDeleteShader(shader);
  }
  glLinkProgram(id());
  GLint linked = 0;
  glGetProgramiv(id(), GL_LINK_STATUS, &linked);
  if (linked == 0) {
    glGetProgramInfoLog(id(), text.size(), nullptr, text.data());
    throw std::runtime_error(
        fmt::format("the driver refused {} with {}:\n{}{}", vertex, fragment, log, text.data()));
  }
}

void Program::set(const char* name, int value) const {
  glUniform1i(glGetUniformLocation(id(), name), value);
}

void Program::set(const char* name, float value) const {
  glUniform1f(glGetUniformLocation(id(), name), value);
}

void Program::set(const char* name, glm::vec3 value) const {
  glUniform3fv(glGetUniformLocation(id(), name), 1, &value.x);
}

void Program::set(const char* name, std::span<const float> values) const {
  glUniform1fv(glGetUniformLocation(id(), name), int(values.size()), values.data());
}

void Program::bind_block(const char* name, int binding, std::size_t bytes) const {
  const GLuint block = glGetUniformBlockIndex(id(), name);
  if (block == GL_INVALID_INDEX) return;
  GLint needed = 0;
  glGetActiveUniformBlockiv(id(), block, GL_UNIFORM_BLOCK_DATA_SIZE, &needed);
  if (std::size_t(needed) != bytes)
    throw std::logic_error(
        fmt::format("the shaders' {} has {} bytes, not {}", name, needed, bytes));
  glUniformBlockBinding(id(), block, binding);
}

}  // namespace comarca::gl
