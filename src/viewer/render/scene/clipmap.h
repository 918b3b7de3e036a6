// Packs the land into the levels of a clipmap: nested grids of texels, each wider and coarser than
// the one before. The shaders read them in shaders/common/clipmap.glsl.
#pragma once

#include "core/geometry/picture.h"
#include "world/generator.h"

namespace comarca {

/// The channels of a `Features` texel encode lengths of up to this many metres, plus or minus.
constexpr float feature_span = 64;

/// Metres, plus or minus.
constexpr float opening_span = 4;

/// The offset to the nearest road (x and z), the distance to that road, and the water's depth.
using Features = glm::vec<4, std::uint16_t>;

/// The range of heights in an area, from the water's bed to the highest surface, for culling.
struct HeightBounds {
  float low;  ///< metres
  float high;
  bool has_water;

  HeightBounds joined(const HeightBounds& other) const {
    return {std::min(low, other.low), std::max(high, other.high), has_water || other.has_water};
  }
};

/// The texels of a level that depend on the ground, but not on its layers or vegetation.
struct ShapeTexels {
  Lattice lattice;
  Grid<float> surface;  ///< the height in metres of the ground, or of the water on it
  Grid<Features> features;
  /// A `Way`'s first three bytes, and the gap from the ground to the nearest opening in it, within
  /// `opening_span`.
  Picture ways;
  Grid<CropSample> crops;
  /// The normal's x and z, the visible share of the sky, and the depth below the nearby land.
  Picture lighting;
  Picture flow;  ///< see `pack_flow`
  /// A min-max pyramid of heights. The first grid has blocks of `bounds_block` cells a side, and
  /// each further grid doubles that, until one block covers the level.
  std::vector<Grid<HeightBounds>> bounds;
  Period period{};  ///< of a level that is the whole of a wrapped map
};

constexpr int bounds_block = 16;

/// The texels of a level that depend on the ground's layers and vegetation.
struct PaintTexels {
  std::vector<Picture> weights;  ///< of four layers each: two pictures, or four for over 8 layers

  Picture cover;  ///< the densities of grass, flowers, rocks and canopy
};

/// Old minus new values of: the height, the normal's x and z, and the visible share of the sky.
using MorphOffset = glm::vec4;

/// One patch as textures. A bounded map has one level, until the camera comes close.
struct ClipmapLevel {
  std::shared_ptr<const ShapeTexels> shape;
  std::shared_ptr<const PaintTexels> paint;
  /// Set if this level replaced another view of the same land. The offsets are added to the level
  /// and faded out, so that the old shape morphs into the new one (geomorphing).
  std::shared_ptr<const Grid<MorphOffset>> morph{};
};

/// The world itself with its closer and wider views, finest first: one for each clipmap level.
std::vector<const World*> views_of(const World& world);

/// Packs one view as a clipmap level, reusing the texels of `earlier` levels with the same ground.
/// `earlier_views` are the views that those were packed from. `same_cover` says that the recipe's
/// ground cover has not changed since.
ClipmapLevel pack_level(const World& view, const std::vector<const World*>& earlier_views,
                        const std::vector<ClipmapLevel>& earlier, bool same_cover);

/// For each sample of `shape`, the offset from it to the land that the `earlier` levels showed. The
/// offset is zero outside those levels.
Grid<MorphOffset> morph_offsets(const std::vector<ClipmapLevel>& earlier, const ShapeTexels& shape);

/// The height bounds of `area`, read from the finest level that contains its centre.
HeightBounds bounds_in(const std::vector<ClipmapLevel>& levels, const Box& area);

}  // namespace comarca
