// The data of farmland: fields, their crops and their boundaries.
#pragma once

#include <array>

#include "core/base/hash.h"
#include "core/geometry/polygon.h"

namespace comarca {

/// What grows in a field. The values must match shaders/terrain/crops.glsl.
enum class Crop : std::uint8_t {
  none,
  pasture,
  meadow,
  wheat,
  barley,
  fallow,
  roots,
  flax,
  orchard,
  vineyard,
  garden
};
inline constexpr std::array crop_names{"none",    "pasture",  "meadow", "wheat",
                                       "barley",  "fallow",   "roots",  "flax",
                                       "orchard", "vineyard", "garden"};

/// Whether the ground under a crop is dug, and so has no turf.
constexpr bool is_tilled(Crop crop) { return crop > Crop::meadow && crop != Crop::orchard; }

enum class Fence : std::uint8_t { none, hedge, wall };
inline constexpr std::array fence_names{"none", "hedge", "wall"};

/// Metres between the outlines of two neighbouring fields. Their hedge or wall stands there.
constexpr double headland_width = 2.6;
/// Metres from one terrace up to the next. Each is level at a multiple of this height.
constexpr double terrace_rise = 3.2;

/// One farm field. It is called a parcel because `Field` is a grid of values.
struct Parcel {
  Path outline;
  Crop crop;
  glm::dvec2 furrows;  ///< the direction of its plough lines or rows
  Fence fence;
  bool terraced;
  float tone;      ///< 0 to 1: how ripe or lush it is
  Hash owner = 0;  ///< the seed of its village
};

/// A hedge or a dry stone wall.
struct Boundary {
  Fence fence;
  Path points;
};

}  // namespace comarca
