// How the rock differs from one slope to the next.
#pragma once

#include "core/geometry/field.h"
#include "core/geometry/seed.h"
#include "core/pipeline/key.h"

namespace comarca {

/// The rock of a world: a pure function of position and height.
struct Geology {
  Seed seed;
  double scale;  ///< metres: `ErosionParams::rock_size`, of which all its lengths are multiples

  /// How readily gullies form on `height`: 0 on rock that stands in broad, unbroken faces, and 1 in
  /// badlands. Slopes that follow the dip of the beds are the least gullied.
  Grid<float> weakness(const Field& height) const;

  /// A factor on the steepness of slopes, about 1 on average, which varies in patches of every
  /// size.
  Grid<float> hardness(const Lattice& lattice) const;

  /// 1 where an old, smooth surface survives between the valleys, and 0 where they have consumed
  /// it.
  Grid<float> youth(const Lattice& lattice) const;

  /// Metres by which dip and folds have lifted the beds.
  Grid<float> structure(const Lattice& lattice) const;
  /// The part of that which the beds follow where they crop out, in cliffs and ledges.
  Grid<float> bed_lift(const Lattice& lattice) const;
};

inline auto members_of(const Geology& geology) {
  const auto& [seed, scale] = geology;
  return std::tie(seed, scale);
}

}  // namespace comarca
