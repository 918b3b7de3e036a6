// Smooth heights between the solver's samples.
#pragma once

#include "core/geometry/field.h"

namespace comarca {

/// A cubic B-spline that nearly passes through the samples of `height`. Its curvature is
/// continuous, so no light shows the grid in it.
Grid<float> sample_spline(const Field& height, const Lattice& lattice);

/// The samples of `field` that `sample_spline` reads for `lattice`.
Lattice spline_support(const Lattice& field, const Lattice& lattice);

}  // namespace comarca
