// What all passes of one frame share.
#pragma once

#include <cstddef>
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

/// The shadow maps, as indices: one of all the land, and one of what is near.
constexpr int wide_shadow = 0;
constexpr int near_shadow = 1;

/// The std140 uniform block of shaders/common/frame.glsl, which gives each member's meaning and
/// unit. Each vec3 is followed by a scalar, so that C++ and GLSL place every member alike.
struct FrameUniforms {
  struct Sheet {
    glm::vec2 corner;
    float spacing;
    float padding;  ///< std140 rounds a struct up to 16 bytes
  };

  struct Layer {
    glm::vec3 mean_colour;
    float rockiness;
    glm::vec3 tint;
    float frequency;
  };

  struct Species {
    glm::vec3 tint;
    float height;
  };

  glm::mat4 view_projection;
  std::array<glm::mat4, 2> shadow_matrices;

  glm::vec3 eye;
  float eye_altitude;
  glm::vec3 right;
  float half_width;
  glm::vec3 up;
  float half_height;
  glm::vec3 forward;
  std::int32_t view_mode;

  glm::vec3 to_sun;
  float exposure;
  glm::vec3 sun_colour;
  float haze_density;
  glm::vec3 zenith_colour;
  std::int32_t fills_horizon;  ///< a GLSL bool takes four bytes
  glm::vec3 horizon_colour;
  float dither_phase;

  glm::vec2 map_low;
  glm::vec2 map_high;
  float relief;
  float sea_level;
  float padding;
  std::int32_t sheet_count;

  float land_range;
  float tree_range;
  float lod_range;
  std::int32_t multisamples;

  glm::vec2 shadow_texel_sizes;
  float shadow_texel_uv;
  std::int32_t shadow_map_count;

  std::array<Sheet, max_sheets> sheets;
  std::array<Layer, max_layers> layers;
  std::array<Species, max_species> species;
};

// These are the offsets that `glslangValidator -l -q` reports for the block.
static_assert(offsetof(FrameUniforms, eye) == 192);
static_assert(offsetof(FrameUniforms, to_sun) == 256);
static_assert(offsetof(FrameUniforms, map_low) == 320);
static_assert(offsetof(FrameUniforms, land_range) == 352);
static_assert(offsetof(FrameUniforms, shadow_texel_sizes) == 368);
static_assert(offsetof(FrameUniforms, sheets) == 384);
static_assert(offsetof(FrameUniforms, layers) == 480);
static_assert(offsetof(FrameUniforms, species) == 736);
static_assert(sizeof(FrameUniforms) == 864);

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

/// One traversal of the scene, from the camera or from the sun.
struct Pass {
  const Scene& scene;
  const Budget& budget;
  Programs& programs;
  FrameStats& stats;
  glm::dvec3 anchor;
  glm::vec3 eye;       ///< from the anchor
  float altitude;      ///< of the eye above the ground
  float focal_length;  ///< picture heights that one metre covers at a distance of one metre
  Frustum frustum;
  bool depth_only;

  const gl::Program& use(std::string_view vertex, std::string_view fragment) const {
    return programs.use(vertex, fragment, budget.shading);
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

}  // namespace comarca
