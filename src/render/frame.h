// What all passes of one frame share.
#pragma once

#include <map>

#include "render/camera.h"
#include "render/gl/program.h"
#include "render/scene.h"
#include "render/view.h"

namespace comarca {

constexpr int max_sheets = 6;

/// Positions on the GPU are measured from an anchor near the camera, a multiple of this many
/// metres. Every pattern repeats in this distance, so nothing jumps when the anchor does.
constexpr double anchor_step = 8192;

/// The uniform block of shaders/frame.glsl, which says what each member holds.
struct FrameUniforms {
  glm::mat4 view_projection;
  std::array<glm::mat4, 2> shadow_matrices;
  glm::vec4 eye, right, up, forward;
  glm::vec4 sun, sun_colour, zenith, horizon;
  glm::vec4 map, map_box, reach, settings, shadow_texels;
  std::array<glm::vec4, max_sheets> sheets;
  std::array<glm::vec4, max_layers> layer_means, layer_tints;
  std::array<glm::vec4, max_species> species;
};

struct FrameStats {
  std::int64_t triangles = 0;
  int draw_calls = 0;
};

/// Compiles each program on first use, for the shading level that asks.
class Programs {
 public:
  const gl::Program& use(std::string_view vertex, std::string_view fragment, int shading);

 private:
  std::map<std::tuple<std::string_view, std::string_view, int>, gl::Program> programs_;
};

/// One walk over the scene, from the camera or from the sun.
struct Pass {
  const Scene& scene;
  const Budget& budget;
  Programs& programs;
  FrameStats& stats;
  glm::dvec3 anchor;
  glm::vec3 eye;   ///< from the anchor
  float altitude;  ///< of the eye above the ground
  float focal;     ///< picture heights that one metre covers at a distance of one metre
  Frustum frustum;
  bool depth_only;

  const gl::Program& use(std::string_view vertex, std::string_view fragment) const {
    return programs.use(vertex, fragment, budget.shading);
  }
};

/// A small indexed mesh whose vertices the shader makes from their numbers, drawn once for each
/// vec4.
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

}  // namespace comarca
