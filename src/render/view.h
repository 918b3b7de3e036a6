// How a world is looked at. Nothing here is saved in a recipe or reruns a stage.
#pragma once

#include "core/params.h"

namespace comarca {

/// shaders/common/frame.glsl has the same numbers. The modes from `first_field` on show the fields
/// of the catalogue, in its order.
enum class ViewMode : std::uint8_t { shaded, clay, height, slope, layers, wireframe, first_field };

std::vector<std::string> view_mode_names();

enum class Quality : std::uint8_t { automatic, low, medium, high, ultra };

struct ViewSettings {
  ViewMode mode = ViewMode::shaded;
  double hour = 15.8;
  double sun_turn = 0;
  double haze = 0.28;
  double exposure = 1;
  Quality quality = Quality::automatic;
};

Params describe(ViewSettings& view);

/// The rendering settings of one quality level.
struct Budget {
  int shading;          ///< 0 to 2: the QUALITY that shaders are compiled with
  float lod_range;      ///< a terrain node is drawn out to this many of its own widths
  float min_tree_size;  ///< picture heights; smaller trees merge into larger ones
  float cover_range;    ///< metres
  int shadow_size;      ///< texels
  int multisamples;     ///< 0 for none
  int refinements;      ///< jittered frames that are averaged at rest
};

/// `quality` must not be automatic.
Budget budget_of(Quality quality);

}  // namespace comarca
