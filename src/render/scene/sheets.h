// The land as textures.
#pragma once

#include "world/generator.h"

namespace comarca {

/// Lengths in a `Features` texel span this many metres either side of zero.
constexpr float feature_span = 64;

/// The offset to the nearest road, the distance to it, and the water's depth.
using Features = glm::vec<4, std::uint16_t>;

struct Bounds {
  float low;  ///< metres
  float high;
  bool has_water;

  Bounds joined(const Bounds& other) const {
    return {std::min(low, other.low), std::max(high, other.high), has_water || other.has_water};
  }
};

struct ShapeTexels {
  Lattice lattice;
  Grid<float> surface;  ///< the ground, or the water on it
  Grid<Features> features;
  Grid<Way> ways;
  Grid<CropSample> crops;
  /// The normal's x and z, the share of the sky that is seen, and the depth in a valley.
  Picture lighting;
  Picture flow;  ///< see `pack_flow`
  /// Of the surface, in blocks of `bounds_block` cells, then of twice that, and on.
  std::vector<Grid<Bounds>> bounds;
};

constexpr int bounds_block = 16;

struct PaintTexels {
  Picture weights_a;  ///< of the first four layers
  Picture weights_b;
  Picture cover;  ///< grass, flowers, rocks and canopy
};

/// A difference in height, in the normal's x and z, and in the share of the sky that is seen.
using Shift = glm::vec4;

/// One patch as textures. An endless world has several, nested like the levels of a clipmap.
struct Sheet {
  std::shared_ptr<const ShapeTexels> shape;
  std::shared_ptr<const PaintTexels> paint;
  /// Where it took the place of another view of the same land, that is faded out by this.
  std::shared_ptr<const Grid<Shift>> shift{};
};

/// The world's views, from the finest: one for each sheet.
std::vector<const World*> views_of(const World& world);

/// Takes over what the `earlier` sheets, of the `earlier_views`, have of the same ground.
Sheet pack_sheet(const World& view, const std::vector<const World*>& earlier_views,
                 const std::vector<Sheet>& earlier, bool same_cover);

/// How the land that the `earlier` sheets showed differs from `shape`.
Grid<Shift> shift_from(const std::vector<Sheet>& earlier, const ShapeTexels& shape);

/// The bounds of an area on the finest sheet that holds its middle.
Bounds bounds_in(const std::vector<Sheet>& sheets, const Box& area);

}  // namespace comarca
