// Noise that only varies the strength of something else from place to place.
#pragma once

#include "noise/noise.h"

namespace comarca {

/// Perlin fBm with features of `scale` metres, from about -1 to 1. It takes a quarter of the time
/// of simplex noise, but shows its grid in a hillshade, so it should not be used as a height.
Grid<float> sample_patches(double scale, Seed seed, const Lattice& lattice, int octaves = 1,
                           double persistence = 0.45);

}  // namespace comarca
