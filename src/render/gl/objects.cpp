#include "render/gl/objects.h"

#include <fmt/format.h>

#include <bit>
#include <stdexcept>

namespace comarca::gl {
namespace {

int alive = 0;  // only the main thread touches OpenGL

}  // namespace

GLuint create(Kind kind) {
  GLuint id = 0;
  switch (kind) {
    case Kind::buffer: glGenBuffers(1, &id); break;
    case Kind::vertex_array: glGenVertexArrays(1, &id); break;
    case Kind::texture: glGenTextures(1, &id); break;
    case Kind::framebuffer: glGenFramebuffers(1, &id); break;
    case Kind::renderbuffer: glGenRenderbuffers(1, &id); break;
    case Kind::program: id = glCreateProgram(); break;
  }
  ++alive;
  return id;
}

void destroy(Kind kind, GLuint id) {
  switch (kind) {
    case Kind::buffer: glDeleteBuffers(1, &id); break;
    case Kind::vertex_array: glDeleteVertexArrays(1, &id); break;
    case Kind::texture: glDeleteTextures(1, &id); break;
    case Kind::framebuffer: glDeleteFramebuffers(1, &id); break;
    case Kind::renderbuffer: glDeleteRenderbuffers(1, &id); break;
    case Kind::program: glDeleteProgram(id); break;
  }
  --alive;
}

int live_objects() { return alive; }

void float_attribute(int location, int floats, int stride, std::size_t offset, bool per_instance) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, stride, std::bit_cast<void*>(offset));
  glVertexAttribDivisor(location, per_instance ? 1 : 0);
}

void Texture::fill(glm::ivec2 size, Format format, const void* texels, Sampling sampling) {
  size_ = size;
  glBindTexture(target_, id());
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(target_, 0, GLint(format.internal), size.x, size.y, 0, format.channels, format.type,
               texels);
  finish(sampling);
}

void Texture::allocate_array(glm::ivec2 size, int count, Format format) {
  target_ = GL_TEXTURE_2D_ARRAY;
  layers_ = count;
  size_ = size;
  glBindTexture(target_, id());
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage3D(target_, 0, GLint(format.internal), size.x, size.y, count, 0, format.channels,
               format.type, nullptr);
}

void Texture::view(const Buffer& buffer) {
  target_ = GL_TEXTURE_BUFFER;
  glBindTexture(target_, id());
  glTexBuffer(target_, GL_RGBA32F, buffer.id());
}

void Texture::bind(int unit) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(target_, id());
  glActiveTexture(GL_TEXTURE0);  // kept free, so that filling a texture disturbs no binding
}

void Texture::finish(Sampling sampling) const {
  const GLint wrap = sampling == Sampling::tiled ? GL_REPEAT : GL_CLAMP_TO_EDGE;
  glTexParameteri(target_, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri(target_, GL_TEXTURE_WRAP_T, wrap);
  const GLint filter = sampling == Sampling::nearest ? GL_NEAREST : GL_LINEAR;
  glTexParameteri(target_, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(target_, GL_TEXTURE_MAG_FILTER, filter);
  if (sampling <= Sampling::linear) return;
  glGenerateMipmap(target_);
  // Trilinear and anisotropic filtering are too slow for a software renderer.
  glTexParameteri(target_, GL_TEXTURE_MIN_FILTER,
                  is_software() ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
  if (GLAD_GL_EXT_texture_filter_anisotropic != 0 && !is_software()) {
    glTexParameterf(target_, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
  }
}

bool is_software() {
  const std::string_view renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return renderer.find("llvmpipe") != std::string_view::npos ||
         renderer.find("oftware") != std::string_view::npos;
}

void check_errors(const char* doing) {
  if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
    throw std::runtime_error(fmt::format("OpenGL error {:#x} while {}", error, doing));
  }
}

}  // namespace comarca::gl
