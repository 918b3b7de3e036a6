// What all passes of one frame share.
#pragma once

#include <map>

#include "render/gl/program.h"
#include "render/uniforms.h"

namespace comarca {

struct FrameStats {
  std::int64_t triangles = 0;
  int draw_calls = 0;
};

/// Compiles each program on first use, once for each shading level.
class Programs {
 public:
  const gl::Program& use(std::string_view vertex, std::string_view fragment, int shading);

 private:
  std::map<std::tuple<std::string_view, std::string_view, int>, gl::Program> programs_;
};

/// The buffers behind the shaders' uniform blocks.
class UniformBlocks {
 public:
  void upload(const FrameUniforms& uniforms) { upload(frame_, frame_binding, uniforms); }
  void upload(const LandUniforms& uniforms) { upload(land_, land_binding, uniforms); }

 private:
  static void upload(gl::Buffer& buffer, int binding, const auto& uniforms) {
    buffer.fill(GL_UNIFORM_BUFFER, std::span(&uniforms, 1), GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer.id());
  }

  gl::Buffer frame_;
  gl::Buffer land_;
};

/// One traversal of the scene, from the camera or from the sun.
struct Pass {
  const Scene& scene;
  const Budget& budget;
  Programs& programs;
  UniformBlocks& blocks;
  FrameStats& stats;
  glm::dvec3 anchor;
  glm::vec3 eye;       ///< from the anchor
  float altitude;      ///< of the eye above the ground
  float focal_length;  ///< picture heights that one metre covers at a distance of one metre
  float tree_range;    ///< metres from the eye
  Frustum frustum;
  bool depth_only;

  const gl::Program& use(std::string_view vertex, std::string_view fragment) const {
    return programs.use(vertex, fragment, budget.shading);
  }
  /// Makes `land` the one that shaders read.
  void use(const LandTextures& land) const {
    land.bind();
    blocks.upload(describe_land(scene, land, anchor));
  }
};

/// Draws a small indexed mesh once for each instance. An instance is a vec4, from which the vertex
/// shader makes the vertices by their numbers.
class Instancer {
 public:
  explicit Instancer(const std::vector<std::uint16_t>& indices);
  static Instancer of_quads(int count);

  void draw(std::span<const glm::vec4> instances, FrameStats& stats);

 private:
  gl::VertexArray layout_;
  gl::Buffer indices_;
  gl::Buffer instances_;
  int index_count_;
};

/// Runs a fragment shader over the whole target, at the far plane.
class Screen {
 public:
  static const gl::Program& use(const Pass& pass, std::string_view fragment) {
    return pass.use("common/screen.vert", fragment);
  }
  void fill(const Pass& pass) { quad_.draw(std::array{glm::vec4(0)}, pass.stats); }
  void fill(const Pass& pass, std::string_view fragment) {
    use(pass, fragment);
    fill(pass);
  }

 private:
  Instancer quad_ = Instancer::of_quads(1);
};

}  // namespace comarca
