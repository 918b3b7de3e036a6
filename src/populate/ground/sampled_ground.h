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

  /// The height of the drawn triangle mesh at `place`.
  float height_at(glm::dvec2 place) const { return on_triangles(height, lattice.cell_of(place)); }
};

}  // namespace comarca
