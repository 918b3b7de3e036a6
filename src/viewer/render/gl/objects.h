// Move-only RAII wrappers of OpenGL objects.
#pragma once

#include <span>
#include <utility>

#include "core/geometry/picture.h"
#include "viewer/render/gl/driver.h"

namespace comarca::gl {

enum class Kind : std::uint8_t {
  buffer,
  vertex_array,
  texture,
  framebuffer,
  renderbuffer,
  program
};

GLuint create(Kind kind);
void destroy(Kind kind, GLuint id);

/// How many objects are alive, for finding leaks.
int live_objects();

/// Owns one OpenGL object of kind `K`.
template <Kind K>
class Object {
 public:
  Object() : id_(create(K)) {}
  Object(Object&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Object() {
    if (id_ != 0) destroy(K, id_);
  }

  GLuint id() const { return id_; }

 private:
  GLuint id_;
};

using VertexArray = Object<Kind::vertex_array>;

class Buffer : public Object<Kind::buffer> {
 public:
  /// Uploads `items`, and leaves the buffer bound to `target`.
  template <class Range>
  void fill(GLenum target, const Range& items, GLenum usage = GL_STATIC_DRAW) {
    glBindBuffer(target, id());
    glBufferData(target, GLsizeiptr(std::span(items).size_bytes()), std::data(items), usage);
    if (usage == GL_STATIC_DRAW) check_errors("filling a buffer");
  }
};

/// Feeds `floats` floats at `offset` in each element of the bound array buffer to an attribute.
void float_attribute(int location, int floats, int stride, std::size_t offset, bool per_instance);
/// The same for four bytes of each vertex, which the shader reads as numbers from 0 to 255.
void byte_attribute(int location, int stride, std::size_t offset);

/// A texture's internal format, with the layout of the data that is uploaded to it.
struct Format {
  GLenum internal;
  GLenum channels;
  GLenum type;
};

constexpr Format rgba8{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
constexpr Format rgba16{GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT};
constexpr Format rgba16f{GL_RGBA16F, GL_RGBA, GL_FLOAT};
constexpr Format rgba32f{GL_RGBA32F, GL_RGBA, GL_FLOAT};
constexpr Format r8{GL_R8, GL_RED, GL_UNSIGNED_BYTE};
constexpr Format r32f{GL_R32F, GL_RED, GL_FLOAT};
constexpr Format depth24{GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};

/// A texture's filtering. `tiled` is mipmapped and repeats; the others clamp at the edge.
enum class Sampling : std::uint8_t { nearest, linear, mipmapped, tiled };

/// A 2D or array texture. The functions that allocate throw `ResourceError` if the driver has no
/// room.
class Texture : public Object<Kind::texture> {
 public:
  void fill(glm::ivec2 size, Format format, const void* texels, Sampling sampling);

  void fill(const Picture& picture, Sampling sampling) {
    fill({picture.cols(), picture.rows()}, rgba8, picture.data(), sampling);
  }

  /// Makes an array texture of `count` grids of one size, given by `layer(i)`. If it has that shape
  /// already, the layers whose bits are set in `unchanged` stay as they are.
  template <class Layer>
  void fill_array(int count, Layer layer, Format format, Sampling sampling,
                  unsigned unchanged = 0) {
    const glm::ivec2 size(layer(0).cols(), layer(0).rows());
    if (size != size_ || count != layers_) {
      allocate_array(size, count, format, std::min(sampling, Sampling::linear));
      unchanged = 0;
    }
    glBindTexture(target_, id());
    for (int i = 0; i < count; ++i, unchanged >>= 1U) {
      if ((unchanged & 1U) != 0) continue;
      glTexSubImage3D(target_, 0, 0, 0, i, size.x, size.y, 1, format.channels, format.type,
                      layer(i).data());
    }
    finish(sampling);
  }
  /// Makes an array texture with no contents yet, and leaves it bound.
  void allocate_array(glm::ivec2 size, int count, Format format, Sampling sampling);

  void bind(int unit) const;
  glm::ivec2 size() const { return size_; }
  int layers() const { return layers_; }

 private:
  /// Sets filtering and wrapping, and generates mipmaps if they are needed.
  void finish(Sampling sampling) const;

  GLenum target_ = GL_TEXTURE_2D;
  glm::ivec2 size_{0};
  int layers_ = 0;
};

class Renderbuffer : public Object<Kind::renderbuffer> {
 public:
  void allocate(glm::ivec2 size, Format format, int multisamples);
};

class Framebuffer : public Object<Kind::framebuffer> {
 public:
  /// These leave the framebuffer bound. `point` is the first colour attachment or the depth one.
  void attach(GLenum point, const Texture& texture, int layer = 0) const;
  void attach(GLenum point, const Renderbuffer& buffer) const;
  /// Throws `ResourceError` if the driver cannot draw to what is attached.
  void check() const;

  /// Binds the framebuffer for drawing, and sets the viewport to `size`.
  void use(glm::ivec2 size) const;
};

}  // namespace comarca::gl
