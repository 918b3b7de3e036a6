// Lava flows as chains of overlapping lobes.
#pragma once

#include "core/geometry/field.h"
#include "terrain/base/volcanoes.h"

namespace comarca {

/// Adds to `lava` the coverage, from 0 to 1, of a flow that runs `length` metres from `source` down
/// the cone. Flows that overlap add up. `ragged` is noise that frays their fronts. The flow depends
/// on no solved heights, so neighbouring regions agree on it.
void spread_lobes(const Volcano& volcano, glm::dvec2 source, double length, Hash seed,
                  const Field& ragged, Grid<float>& lava);

}  // namespace comarca
