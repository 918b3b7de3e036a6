#pragma once

#include "core/field.h"

namespace comarca {

/// The simulation's masks at one sample, 0 to 255. `Masks` says what each means.
struct Traits {
  std::uint8_t flow;
  std::uint8_t sediment;
  std::uint8_t wetness;
  std::uint8_t curvature;

  bool operator==(const Traits&) const = default;
};

/// The finished shape of the land on some lattice.
struct Ground {
  Lattice lattice;
  Grid<float> height;        ///< metres
  Grid<glm::vec2> gradient;  ///< rise over run toward east and south
  Grid<float> water_depth;   ///< metres; negative on land
  Grid<glm::vec2> to_road;   ///< metres to the middle of the nearest road
  Grid<Traits> traits;

  /// The height of the drawn mesh.
  float height_at(glm::dvec2 place) const { return on_triangles(height, lattice.cell_of(place)); }
};

}  // namespace comarca
