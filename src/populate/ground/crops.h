// Farm fields as a grid of packed samples, for shaders, maps and masks.
#pragma once

#include "core/geometry/stroke.h"
#include "populate/settlement/farmland/parcel.h"

namespace comarca {

/// The nearest farm field at a sample, with the signed distance to its edge. That distance lets a
/// shader draw edges finer than the samples. shaders/terrain/crops.glsl reads these bytes.
struct CropSample {
  /// `depth` spans this many samples either side of a field's edge.
  static constexpr float reach = 2;
  std::uint8_t kind = 0;     ///< the crop, plus 16 if it is terraced, plus 32 times its fence
  std::uint8_t furrows = 0;  ///< direction from east toward south, in 512ths of a turn
  std::uint8_t tone = 0;     ///< the parcel's random shade
  std::uint8_t depth = 0;    ///< the signed distance; above 127 inside the field

  Crop crop() const { return depth > 127 ? Crop(kind % 16) : Crop::none; }
  bool is_terraced() const { return kind / 16 % 2 != 0; }
  Fence fence() const { return Fence(kind / 32); }
  bool operator==(const CropSample&) const = default;
};

/// Rasterises the parcels. No crop grows where one of the `edits` paints the ground.
Grid<CropSample> sample_crops(const std::vector<Parcel>& parcels, const Strokes& edits,
                              const Lattice& lattice);

/// A crop's mean colour in linear light, for pictures that are made without the shaders. Grassy
/// crops take their colour from `turf`.
glm::vec3 crop_colour(CropSample sample, glm::vec3 turf);

}  // namespace comarca
