// View settings and quality levels. They are not saved in a recipe, and never rerun a stage.
#pragma once

#include "core/pipeline/params.h"

namespace comarca {

/// What the terrain is coloured by. The MODE_ constants of shaders/common/frame.glsl must match.
/// Values from `first_field` on show the fields of `field_catalogue`, in its order.
enum class ViewMode : std::uint8_t { shaded, clay, height, slope, layers, wireframe, first_field };

/// The name of each view mode, including the fields, indexed by `ViewMode`.
std::vector<std::string> view_mode_names();

enum class Quality : std::uint8_t { automatic, low, medium, high, ultra };

enum class Switch : std::uint8_t { off, on };

/// Lighting, weather and quality. `describe` gives each member's meaning, unit and limits.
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

/// The animation time of wind and water wraps, with a visible jump, after this many seconds.
constexpr double motion_period = 4096;

Params describe(ViewSettings& view);

/// The rendering settings of one quality level.
struct Budget {
  int shading;          ///< 0 to 2: the QUALITY that shaders are compiled with
  float lod_range;      ///< a terrain node is drawn out to this many times its own width
  float min_tree_size;  ///< picture heights; smaller trees are thinned out and widened
  /// The distance beyond which forests are only painted on the ground, in metres for each unit of
  /// `Pass::focal_length`. 0 draws trees at any distance.
  float forest_range;
  float min_object_size;  ///< picture heights; smaller scattered objects are left out
  float cover_range;      ///< metres out to which grass and flowers are drawn
  float mesh_range;       ///< metres out to which trees are meshes rather than billboards
  int shadow_size;        ///< the side of a shadow map, in texels
  int multisamples;       ///< MSAA samples; 0 for none
  int subframes;          ///< jittered frames that are averaged while the view is still
};

/// The settings for `quality`, reduced to the driver's limits. `quality` must not be automatic.
Budget budget_of(Quality quality);

}  // namespace comarca
