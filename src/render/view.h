// How a world is looked at. Nothing here is saved in a recipe or reruns a stage.
#pragma once

#include "core/params.h"

namespace comarca {

/// shaders/common/frame.glsl has the same numbers. The modes from `first_field` on show the fields
/// of the catalogue, in its order.
enum class ViewMode : std::uint8_t { shaded, clay, height, slope, layers, wireframe, first_field };

std::vector<std::string> view_mode_names();

enum class Quality : std::uint8_t { automatic, low, medium, high, ultra };

enum class Switch : std::uint8_t { off, on };

struct ViewSettings {
  ViewMode mode = ViewMode::shaded;
  double hour = 15.8;
  double sun_turn = 0;
  double haze = 0.28;
  double exposure = 1;
  Quality quality = Quality::automatic;
  double clouds = 0.4;
  double mist = 0.3;
  double wind = 0.4;
  Switch surroundings = Switch::on;
  double time = 0;
};

/// Wind, water and clouds repeat, with a jump, after this many seconds.
constexpr double motion_period = 4096;

Params describe(ViewSettings& view);

/// The rendering settings of one quality level.
struct Budget {
  int shading;          ///< 0 to 2: the QUALITY that shaders are compiled with
  float lod_range;      ///< a terrain node is drawn out to this many of its own widths
  float min_tree_size;  ///< picture heights; smaller trees merge into larger ones
  /// Metres, for each unit of the focal length, beyond which forests are only painted; 0 for never.
  float forest_range;
  float cover_range;  ///< metres
  float mesh_range;   ///< metres out to which trees are meshes
  int shadow_size;    ///< texels
  int multisamples;   ///< 0 for none
  int refinements;    ///< jittered frames that are averaged at rest
};

/// It keeps within the driver's limits. `quality` must not be automatic.
Budget budget_of(Quality quality);

}  // namespace comarca
