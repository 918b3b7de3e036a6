#include "populate/ground/crops.h"

#include "core/geometry/picture.h"

namespace comarca {

Grid<CropSample> sample_crops(const std::vector<Parcel>& parcels, const Strokes& edits,
                              const Lattice& lattice) {
  constexpr double cleared_radius = 0.375;  // stroke widths within which paint removes a crop
  const double reach = CropSample::reach * lattice.spacing;
  const auto depth_of = [&](double distance) {
    return to_byte(float(0.5 - 0.5 * distance / reach));
  };
  Grid<CropSample> samples(lattice.cols, lattice.rows);
  for (const Parcel& parcel : parcels) {
    const auto [first, end] = lattice.span_of(bounds_of(parcel.outline).grown(reach));
    if (first.x >= end.x || first.y >= end.y) continue;
    const Grid<float> distances = signed_distances(
        parcel.outline, lattice.part(first.x, first.y, end.x - first.x, end.y - first.y), reach);
    CropSample sample{
        std::uint8_t(int(parcel.crop) + (parcel.terraced ? 16 : 0) + 32 * int(parcel.fence)),
        std::uint8_t(round_to_int(512 * turns_of(parcel.furrows))), to_byte(parcel.tone)};
    for (int row = first.y; row < end.y; ++row) {
      for (int col = first.x; col < end.x; ++col) {
        sample.depth = depth_of(distances(col - first.x, row - first.y));
        if (sample.depth > samples(col, row).depth) samples(col, row) = sample;
      }
    }
  }
  for (int i = 0; i < edits.size() && !parcels.empty(); ++i) {
    const Strokes::Entry& stroke = edits[i];
    if (stroke.kind != StrokeKind::paint) continue;
    lattice.for_each_in(stroke.box, [&](int col, int row) {
      CropSample& sample = samples(col, row);
      if (sample.depth == 0) return;
      const double inside =
          cleared_radius * stroke.width - stroke.nearest(lattice.at(col, row)).distance;
      if (inside > -stroke.width / 8 && depth_of(inside) < sample.depth)
        sample = {std::uint8_t(sample.kind % 32), sample.furrows, sample.tone, depth_of(inside)};
    });
  }
  return samples;
}

glm::vec3 crop_colour(CropSample sample, glm::vec3 turf) {
  const float tone = 0.85F + 0.3F * from_byte(sample.tone);
  switch (sample.crop()) {
    case Crop::none: return turf;
    case Crop::pasture:
    case Crop::orchard: return turf * tone;
    case Crop::meadow: return turf * glm::vec3(1.4F, 1.2F, 1.1F) * tone;
    case Crop::wheat: return to_linear({170, 146, 76}) * tone;
    case Crop::barley: return to_linear({146, 148, 84}) * tone;
    case Crop::fallow: return to_linear({116, 92, 68}) * tone;
    case Crop::flax: return to_linear({104, 126, 112}) * tone;
    case Crop::roots:
    case Crop::vineyard:
    case Crop::garden: break;
  }
  return to_linear({92, 104, 56}) * tone;
}

}  // namespace comarca
