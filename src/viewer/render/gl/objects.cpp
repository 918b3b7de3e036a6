#include "viewer/render/gl/objects.h"

#include <fmt/format.h>

#include <bit>

namespace comarca::gl {
namespace {

int alive = 0;  // only the main thread touches OpenGL

void require_size(const char* what, glm::ivec2 size, int limit) {
  if (std::max(size.x, size.y) <= limit) return;
  throw ResourceError(
      fmt::format("{} of {} x {} is needed, and the graphics driver allows {} a side", what, size.x,
                  size.y, limit));
}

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

void byte_attribute(int location, int stride, std::size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, 4, GL_UNSIGNED_BYTE, GL_FALSE, stride,
                        std::bit_cast<void*>(offset));
}

void Texture::fill(glm::ivec2 size, Format format, const void* texels, Sampling sampling) {
  require_size("a texture", size, limits().texture_size);
  size_ = {0, 0};
  glBindTexture(target_, id());
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(target_, 0, GLint(format.internal), size.x, size.y, 0, format.channels, format.type,
               texels);
  check_errors("making a texture");
  size_ = size;
  finish(sampling);
}

void Texture::allocate_array(glm::ivec2 size, int count, Format format, Sampling sampling) {
  require_size("a texture", size, limits().texture_size);
  if (count > limits().array_layers) {
    throw ResourceError(
        fmt::format("a texture of {} layers is needed, and the graphics driver allows {}", count,
                    limits().array_layers));
  }
  target_ = GL_TEXTURE_2D_ARRAY;
  size_ = {0, 0};
  glBindTexture(target_, id());
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage3D(target_, 0, GLint(format.internal), size.x, size.y, count, 0, format.channels,
               format.type, nullptr);
  check_errors("making a texture");
  layers_ = count;
  size_ = size;
  finish(sampling);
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
  // Trilinear filtering is too slow for a software renderer.
  glTexParameteri(target_, GL_TEXTURE_MIN_FILTER,
                  limits().software ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
  if (limits().anisotropy > 1)
    glTexParameterf(target_, GL_TEXTURE_MAX_ANISOTROPY_EXT, limits().anisotropy);
  check_errors("making mipmaps");
}

void Renderbuffer::allocate(glm::ivec2 size, Format format, int multisamples) {
  require_size("a picture", size, limits().target_size);
  glBindRenderbuffer(GL_RENDERBUFFER, id());
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, multisamples, format.internal, size.x, size.y);
  check_errors("making room for a picture");
}

void Framebuffer::attach(GLenum point, const Texture& texture, int layer) const {
  glBindFramebuffer(GL_FRAMEBUFFER, id());
  if (texture.layers() > 0) {
    glFramebufferTextureLayer(GL_FRAMEBUFFER, point, texture.id(), 0, layer);
  } else {
    glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, texture.id(), 0);
  }
}

void Framebuffer::attach(GLenum point, const Renderbuffer& buffer) const {
  glBindFramebuffer(GL_FRAMEBUFFER, id());
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer.id());
}

void Framebuffer::check() const {
  glBindFramebuffer(GL_FRAMEBUFFER, id());
  if (const GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
      status != GL_FRAMEBUFFER_COMPLETE)
    throw ResourceError(
        fmt::format("the graphics driver refused a framebuffer, with status {:#x}", status));
}

void Framebuffer::use(glm::ivec2 size) const {
  glBindFramebuffer(GL_FRAMEBUFFER, id());
  glViewport(0, 0, size.x, size.y);
}

}  // namespace comarca::gl
