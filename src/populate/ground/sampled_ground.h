// The ground as sampled for one patch: the input of layer rules, vegetation and export.
#pragma once

#include <memory>

#include "populate/ground/crops.h"
#include "populate/settlement/earthworks.h"
#include "terrain/base/fields.h"
#include "terrain/climate/climate.h"
#include "terrain/refine/detail.h"

namespace comarca {

/// The final heights, with water, roads and crops, sampled on one lattice.
struct SampledGround {
  Lattice lattice;
  Grid<float> height;        ///< metres
  Grid<glm::vec2> gradient;  ///< rise over run toward east and south
  Grid<float> water_depth;   ///< metres; negative on land
  Grid<glm::vec2> to_road;   ///< offset in metres to the middle of the nearest road or lane
  Grid<Way> ways{};
  Grid<CropSample> crops{};
  std::shared_ptr<const Climate> climate{};
  std::shared_ptr<const Fields> solved_fields{};  ///< on the solver's grid; see `sample_field`
  Grid<std::uint8_t> curvature{};  ///< the solver's curvature, with the gullies added
  Grid<Deposits> deposits{};

  /// A copy of `size` samples from `first` on.
  SampledGround part(glm::ivec2 first, glm::ivec2 size) const {
    const auto crop = [&](const auto& grid) { return grid.crop(first.x, first.y, size.x, size.y); };
    return {lattice.part(first.x, first.y, size.x, size.y),
            crop(height),
            crop(gradient),
            crop(water_depth),
            crop(to_road),
            crop(ways),
            crop(crops),
            climate,
            solved_fields,
            crop(curvature),
            crop(deposits)};
  }

  /// Overwrites some samples with `part`, whose first one goes to `corner`.
  void paste(const SampledGround& part, glm::ivec2 corner) {
    const auto copy = [&](auto... grids) {
      ((this->*grids).paste(part.*grids, corner.x, corner.y), ...);
    };
    copy(&SampledGround::height, &SampledGround::gradient, &SampledGround::water_depth,
         &SampledGround::to_road, &SampledGround::ways, &SampledGround::crops,
         &SampledGround::curvature, &SampledGround::deposits);
  }

  /// The height of the drawn triangle mesh at `place`.
  float height_at(glm::dvec2 place) const { return on_triangles(height, lattice.cell_of(place)); }
};

}  // namespace comarca
