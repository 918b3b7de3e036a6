// Finds the land that each village can farm.
#pragma once

#include <vector>

#include "populate/settlement/farmland/subdivision.h"
#include "populate/settlement/settlement.h"

namespace comarca {

/// The land that one village could farm.
struct FarmableLand {
  Field height;
  Grid<glm::vec2> gradient;  ///< of that height, smoothed over a field's breadth
  /// The farmable areas, bounded by roads, rivers, shores, steep ground, the village itself and the
  /// neighbouring parishes.
  std::vector<Tract> tracts;

  glm::dvec2 gradient_at(glm::dvec2 place) const {
    return bilinear(gradient, height.lattice.cell_of(place));
  }
};

/// Lowers the metres by which each sample of a lattice is clear of what cannot be farmed.
using ClearanceLimit = std::function<void(const Lattice& lattice, Grid<float>& clearance)>;

/// The inputs of `find_farmable_land`, which all villages share.
struct FarmlandInputs {
  const DrainedTerrain& terrain;
  const Settlement& settlement;
  const std::vector<double>& reaches;  ///< for each village, the metres that its fields spread
  double surplus;  ///< metres beyond each reach that are surveyed too, and stay wild
  Box bounds;
  float steepest;  ///< the maximum grade of a field, rise over run
  Hash seed;
  ClearanceLimit limit{};  ///< if set, it takes the place of the borders between villages
};

/// Outlines the farmable land of the village with the given index.
FarmableLand find_farmable_land(const FarmlandInputs& task, int village);

}  // namespace comarca
