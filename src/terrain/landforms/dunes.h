// Dunes, as a function of position, so that their brinks are sharp at any resolution.
#pragma once

#include "core/geometry/grid.h"
#include "core/geometry/lattice.h"
#include "core/geometry/seed.h"
#include "core/pipeline/params.h"

namespace comarca {

/// The recipe's dune settings. `describe` gives their meanings, units and limits.
struct DuneParams {
  double cover = 0;
  double spacing = 190;
  double sinuosity = 0.5;
};

Params describe(DuneParams& params);

/// The height of the dunes at each sample, in metres. `sand`, from 0 to 1, scales them, and the
/// wind blows toward the unit vector `downwind`.
Grid<float> dune_heights(const DuneParams& params, glm::dvec2 downwind, Seed seed,
                         const Lattice& lattice, const Grid<float>& sand);

}  // namespace comarca
