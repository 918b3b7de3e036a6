// Where volcanoes stand, and their cones before erosion.
#pragma once

#include "core/geometry/grid.h"
#include "core/geometry/lattice.h"
#include "core/geometry/seed.h"
#include "core/pipeline/params.h"

namespace comarca {

/// The recipe's volcano settings. `describe` gives their meanings, units and limits.
struct VolcanoParams {
  int count = 0;
  double summit = 0.95;
  double width = 3600;
  double crater = 0.09;
  double age = 0.5;
  int vents = 5;
  double lava = 0.5;
  double history = 0;
};

Params describe(VolcanoParams& params);

/// The position and size of one volcano.
struct Volcano {
  glm::dvec2 centre;
  double radius;         ///< metres from the centre to the foot
  double crater_radius;  ///< metres
  float summit;          ///< metres: the height of the crater's rim
  Hash seed;
  float history = 0;  ///< `VolcanoParams::history`

  /// The position up the flank: 0 at the foot and beyond, and 1 from the crater's rim inward.
  float nearness(glm::dvec2 place) const {
    return float(saturate((radius - flank_distance(place)) / (radius - crater_radius)));
  }
  /// Metres from the centre, as stretched on the sides where the cone has grown less.
  double flank_distance(glm::dvec2 place) const;
  Box box() const { return Box{centre, centre}.grown(radius); }
};

inline auto members_of(const Volcano& volcano) {
  const auto& [centre, radius, crater_radius, summit, seed, history] = volcano;
  return std::tie(centre, radius, crater_radius, summit, seed, history);
}

/// All volcanoes of a world: the sketched ones, and `params.count` in each `tile` within `limits`.
struct VolcanoField {
  VolcanoParams params;
  Seed seed;
  double relief;
  glm::dvec2 tile;
  Box limits;
  std::vector<Volcano> sketched{};

  /// The volcanoes that overlap `area`. Their order does not depend on `area`.
  std::vector<Volcano> near(const Box& area) const;
};

inline auto members_of(const VolcanoField& field) {
  const auto& [params, seed, relief, tile, limits, sketched] = field;
  return std::tie(params, seed, relief, tile, limits, sketched);
}

/// Raises `height` to the volcano's cone. The crater is cut later.
void raise_cone(const Volcano& volcano, const Lattice& lattice, Grid<float>& height);

}  // namespace comarca
