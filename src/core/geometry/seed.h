// The seed of whatever is drawn by position, such as noise.
#pragma once

#include <concepts>

#include "core/base/hash.h"
#include "core/geometry/period.h"

namespace comarca {

/// A hash, with the period after which all that is drawn from it repeats. Seeds that are derived
/// with `mix` inherit the period, so no stage needs to ask whether its map wraps.
struct Seed {
  Seed() = default;
  // NOLINTBEGIN(google-explicit-constructor): a plain hash is a seed that never repeats
  Seed(Hash value, Period repeats = {}) : hash(value), period(repeats) {}
  operator Hash() const { return hash; }
  // NOLINTEND(google-explicit-constructor)

  /// The hash of the sample of `lattice` in a column and a row.
  Hash of_cell(const Lattice& lattice, int col, int row) const {
    const glm::ivec2 count = period.any() ? period.cells(lattice) : glm::ivec2(0);
    return mix(hash, wrapped_index(lattice.first_col + col, count.x),
               wrapped_index(lattice.first_row + row, count.y));
  }

  /// The hash of the square metre that holds `place`.
  Hash of_place(glm::dvec2 place) const {
    place = period.wrapped(place);
    return mix(hash, std::int64_t(place.x), std::int64_t(place.y));
  }

  Hash hash = 0;
  Period period;
};

template <std::same_as<Seed> Parent, class... Values>
Seed mix(const Parent& seed, Values... values) {
  return {mix(seed.hash, values...), seed.period};
}

}  // namespace comarca
