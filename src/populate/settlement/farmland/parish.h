#pragma once

#include <vector>

#include "populate/settlement/farmland/subdivision.h"
#include "populate/settlement/settlement.h"

namespace comarca {

/// The land that one village could farm.
struct Parish {
  Field height;
  Grid<glm::vec2> gradient;  ///< of that height, smoothed over a field's breadth
  /// Bounded by ways, rivers, shores, steep ground, the village itself and the next parish.
  std::vector<Tract> tracts;

  glm::dvec2 gradient_at(glm::dvec2 place) const {
    return bilinear(gradient, height.lattice.cell_of(place));
  }
};

struct ParishTask {
  const DrainedTerrain& terrain;
  const Settlement& settlement;
  const std::vector<double>& reaches;  ///< metres, for each village
  double surplus;  ///< metres beyond each reach that are surveyed too, and stay wild
  Box bounds;
  float steepest;  ///< rise over run
  Hash seed;
};

Parish survey_parish(const ParishTask& task, int village);

}  // namespace comarca
