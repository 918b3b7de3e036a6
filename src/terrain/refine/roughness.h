// The small unevenness of soil and rock, which no stream explains.
#pragma once

#include "core/geometry/field.h"
#include "core/geometry/seed.h"

namespace comarca {

/// Metres by which to raise or lower the ground.
struct Roughness {
  Grid<float> soil;  ///< hummocks, hollows and clods
  Grid<float> rock;  ///< ribs and clefts
};

/// All unevenness with wavelengths from `longest` metres down to what `lattice` resolves.
Roughness sample_roughness(double longest, Seed seed, const Lattice& lattice);

}  // namespace comarca
