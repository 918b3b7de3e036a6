// The description of a shot, and the uniform blocks that pass it to the shaders.
#pragma once

#include <cstddef>

#include "viewer/render/camera.h"
#include "viewer/render/light/atmosphere.h"
#include "viewer/render/scene/scene.h"
#include "viewer/render/view.h"

namespace comarca {

/// The most clipmap levels that a land can have.
constexpr int max_levels = 9;

/// Positions on the GPU are relative to a floating origin near the camera, the anchor, whose
/// coordinates are multiples of this many metres. Every procedural pattern repeats within this
/// distance, so nothing jumps when the anchor moves.
constexpr double anchor_step = 8192;

/// The indices of the two shadow maps: one covers all the land, and one the camera's vicinity.
constexpr int wide_shadow = 0;
constexpr int near_shadow = 1;

/// A request for one picture: the camera, the view settings and the size in pixels.
struct Shot {
  Camera camera;
  ViewSettings view;  ///< its quality must not be automatic
  glm::ivec2 size;
  /// A picture that is too large for the driver is interleaved from `interleave` x `interleave`
  /// shots, each of which renders every `interleave`th pixel in both directions. This shot renders
  /// the pixels at `interleave_offset` in each block, counted from the bottom left.
  int interleave = 1;
  glm::ivec2 interleave_offset{0};

  bool operator==(const Shot& other) const {
    return camera == other.camera && size == other.size && key_of(view) == key_of(other.view) &&
           interleave == other.interleave && interleave_offset == other.interleave_offset;
  }
};

/// The MSAA sample count of a shot. An interleaved shot has none, since its samples would cover the
/// pixels of the other shots.
inline int multisamples_of(const Shot& shot) {
  return shot.interleave > 1 ? 0 : budget_of(shot.view.quality).multisamples;
}

/// The std140 block `Frame` of shaders/common/frame.glsl, which gives each member's meaning and
/// unit. Each vec3 is followed by a scalar, so that C++ and GLSL place every member alike.
struct FrameUniforms {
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
  glm::vec3 cloud_sun_colour;
  float cloud_cover;
  glm::vec3 skylight;
  float mist_density;
  glm::vec3 sunward_light;
  float dither_phase;

  glm::vec2 map_low;
  glm::vec2 map_high;
  glm::vec2 land_centre;
  float land_range;
  std::int32_t is_slab;  ///< a GLSL bool takes four bytes
  glm::vec3 rock_colour;
  float relief;

  glm::vec2 downwind;
  glm::vec2 cloud_offset;
  float wind;
  float time;
  float sea_level;
  float near_plane;

  float lod_range;
  float mesh_range;
  float pixel_share;
  std::int32_t multisamples;

  glm::vec2 shadow_texel_sizes;
  float shadow_texel_uv;
  std::int32_t shadow_map_count;

  float billboard_range;
  float cloud_shade;
  glm::vec2 period;

  std::array<Layer, max_layers> layers;
  std::array<Species, max_species> species;
  std::array<float, max_layers> variations;
  std::array<float, max_layers> stretches;
};

/// The std140 block `Land` of shaders/common/frame.glsl. A `LevelPlacement` places one
/// clipmap level.
struct LandUniforms {
  struct LevelPlacement {
    glm::vec2 corner;
    float spacing;
    float unsettled;
  };

  glm::vec2 low;
  glm::vec2 high;
  float tree_range;
  std::int32_t level_count;
  std::int32_t is_surroundings;
  std::int32_t is_settling;
  std::array<LevelPlacement, max_levels> levels;
};

/// The binding points of the two uniform blocks.
constexpr int frame_binding = 0;
constexpr int land_binding = 1;

/// Whether the shot shows the land beyond a bounded map.
bool shows_surroundings(const Scene& scene, const Shot& shot);

/// The period with which the shot repeats a wrapped map; none if it shows the map alone.
Period shown_period(const Scene& scene, const Shot& shot);

/// The ground that is drawn from the world's own clipmap: the world, and any copies of it.
Box drawn_land(const Scene& scene, const Shot& shot);

/// Metres from the eye within which the copies of a wrapped map have trees, buildings and rock.
inline double furnished_range(const MapParams& map) { return 2 * map.side(); }

/// Fills in the `Frame` block, except for the shadow maps' members, `view_projection` and
/// `dither_phase`.
FrameUniforms frame_uniforms(const Scene& scene, const Shot& shot, const Daylight& daylight,
                             glm::dvec3 anchor);

/// Fills in the `Land` block. `land` must be `scene.land` or `scene.surroundings`. `drawn` is the
/// `drawn_land`.
LandUniforms land_uniforms(const Scene& scene, const LandTextures& land, const Box& drawn,
                           glm::dvec3 anchor);

}  // namespace comarca
