#pragma once

#include <memory>

#include "climate/climate.h"
#include "core/fields.h"
#include "settlement/earthworks.h"
#include "surface/crops.h"

namespace comarca {

/// The finished shape of the land on some lattice.
struct Ground {
  Lattice lattice;
  Grid<float> height;        ///< metres
  Grid<glm::vec2> gradient;  ///< rise over run toward east and south
  Grid<float> water_depth;   ///< metres; negative on land
  Grid<glm::vec2> to_road;   ///< metres to the middle of the nearest road or lane
  Grid<Way> ways{};
  Grid<CropSample> crops{};
  std::shared_ptr<const Climate> climate{};
  /// `sample_field` reads these two: the solver's fields, and those that sampling added detail to.
  std::shared_ptr<const Fields> solved_fields{};
  std::map<std::string, Grid<std::uint8_t>, std::less<>> refined_fields{};

  /// The height of the drawn mesh.
  float height_at(glm::dvec2 place) const { return on_triangles(height, lattice.cell_of(place)); }
};

}  // namespace comarca
