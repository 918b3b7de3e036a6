// Mountain ranges with a common strike.
#pragma once

#include "noise/noise.h"

namespace comarca {

/// Blends `shares`, the noise as fractions of the relief, with long ranges by `amount`, from 0
/// to 1. They are about as far apart as the noise's hills, and move with its offset.
void fold_into_ranges(double amount, const NoiseParams& noise, Seed seed, const Lattice& lattice,
                      Grid<float>& shares);

}  // namespace comarca
