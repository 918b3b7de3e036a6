// The state and drawing helpers that all render passes of a frame share.
#pragma once

#include <map>

#include "viewer/render/gl/program.h"
#include "viewer/render/uniforms.h"

namespace comarca {

struct FrameStats {
  std::int64_t triangles = 0;
  int draw_calls = 0;
};

/// What shaders are compiled for, so that no picture pays for what its world does not have.
struct ShaderOptions {
  int shading;        ///< `QUALITY`
  int weight_planes;  ///< the pictures of `PaintTexels::weights`
  bool is_glossy;     ///< whether any layer has a roughness map
  bool is_anisotropic;
  bool wraps;  ///< whether the map does

  std::string defines() const;
};

/// A cache of shader programs. Each is compiled on first use, once for each set of options.
class Programs {
 public:
  /// Binds and returns the program made of two files under shaders/. The file names are not copied,
  /// so they must outlive the cache.
  const gl::Program& use(std::string_view vertex, std::string_view fragment, ShaderOptions options);

 private:
  std::map<std::tuple<std::string_view, std::string_view, std::string>, gl::Program> programs_;
};

/// The uniform buffers that back the shaders' `Frame` and `Land` blocks.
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

/// The context for drawing the scene once: from the camera, or from the sun into a shadow map.
struct Pass {
  const Scene& scene;
  const Budget& budget;
  Programs& programs;
  UniformBlocks& blocks;
  FrameStats& stats;
  glm::dvec3 anchor;   ///< the floating origin; see `anchor_step`
  glm::vec3 eye;       ///< the camera's position, relative to the anchor
  float altitude;      ///< metres from the ground up to the eye
  float focal_length;  ///< picture heights that one metre covers at a distance of one metre
  float tree_range;    ///< metres from the eye to the farthest tree that is drawn
  Frustum frustum;
  bool depth_only;     ///< true while drawing a shadow map
  Box drawn;           ///< see `drawn_land`
  bool is_surrounded;  ///< whether the land beyond the map is shown

  /// The metres of the smallest object that the quality draws at a distance.
  float least_size_at(float distance) const {
    return budget.min_object_size * distance / focal_length;
  }

  /// Whether rock, its openings and field walls are drawn at a distance. Beyond, the ground's paint
  /// stands for them.
  bool shows_meshes_at(float distance) const {
    constexpr float largest_metres = 30;
    return least_size_at(distance) <= largest_metres;
  }

  /// Calls `draw` with this pass, and with one for each near copy of a wrapped map. Its anchor is
  /// moved, so that all that is placed relative to that lands in the copy.
  template <class Draw>
  void for_each_copy(Draw draw) const {
    draw(*this);
    const World& world = scene.data().world;
    if (drawn.size() == world.box().size()) return;
    const glm::dvec2 place = on_map(anchor) + glm::dvec2(on_map(eye));
    for (const glm::dvec2 shift : world.period().shifts(
             world.box(), Box{place, place}.grown(furnished_range(world.region.recipe.map)))) {
      Pass copy = *this;
      copy.anchor -= at_height(shift, 0.0);
      draw(copy);
    }
  }

  const gl::Program& use(std::string_view vertex, std::string_view fragment) const {
    const SceneData& data = scene.data();
    return programs.use(
        vertex, fragment,
        {budget.shading, int(data.levels.front().paint->weights.size()), data.layers->is_glossy,
         gl::limits().anisotropy > 1, data.world.region.recipe.map.wraps()});
  }
  /// Binds the textures and uniforms of `land`, so that the shaders draw that land.
  void use(const LandTextures& land) const {
    land.bind();
    blocks.upload(land_uniforms(scene, land, drawn, anchor));
  }
};

/// Instanced drawing of a small mesh that has indices but no vertex buffer. Each instance is one
/// vec4; the vertex shader computes the vertices from that and `gl_VertexID`.
class Instancer {
 public:
  explicit Instancer(const std::vector<std::uint16_t>& indices);
  /// An instancer whose mesh is `count` separate quads of four vertices each.
  static Instancer of_quads(int count);

  void draw(std::span<const glm::vec4> instances, FrameStats& stats);

 private:
  gl::VertexArray layout_;
  gl::Buffer indices_;
  gl::Buffer instances_;
  int index_count_;
};

/// While it lives, what is drawn is blended over the scene, and leaves its depth alone.
class Translucent {
 public:
  Translucent() {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
  }
  Translucent(const Translucent&) = delete;
  Translucent& operator=(const Translucent&) = delete;
  ~Translucent() {
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
  }
};

/// A quad at the far plane that runs a fragment shader for every pixel of the render target.
class FullScreenQuad {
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
