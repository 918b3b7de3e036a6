// The distances after which a wrapped map repeats.
#pragma once

#include <vector>

#include "core/geometry/grid.h"
#include "core/geometry/lattice.h"

namespace comarca {

struct Period {
  glm::dvec2 size{0};  ///< metres toward east and south; 0 on an axis that does not wrap

  bool any() const { return size != glm::dvec2(0); }
  bool wraps(int axis) const { return size[axis] > 0; }

  /// The copy of `place` that lies on the map.
  glm::dvec2 wrapped(glm::dvec2 place) const;
  /// The multiple of the period that is nearest to `step`.
  glm::dvec2 whole_periods(glm::dvec2 step) const;
  /// The shortest of the steps that lead to the same place as `step`.
  glm::dvec2 shortest(glm::dvec2 step) const { return step - whole_periods(step); }
  double distance(glm::dvec2 from, glm::dvec2 to) const { return glm::length(shortest(to - from)); }

  /// `box` with `margin` metres more at both ends of each wrapped axis.
  Box grown(const Box& box, double margin) const;
  /// The multiples of the period, other than zero, that move `box` to overlap `area`.
  std::vector<glm::dvec2> shifts(const Box& box, const Box& area) const;
  /// A box that holds `box`, and those of its copies that overlap `area`.
  Box with_copies(const Box& box, const Box& area) const;
  /// The nearest wave vector to `waves`, in waves per metre, whose waves fit the period.
  glm::dvec2 fitted(glm::dvec2 waves) const;

  /// The period in cells of `lattice`, to the nearest whole cell.
  glm::ivec2 cells(const Lattice& lattice) const;
  /// `lattice` with the map's own samples on each wrapped axis, so that it has each place once.
  Lattice once(Lattice lattice) const;
  /// Like `lattice_around`, with the cells resized by the least that makes the period a whole
  /// number of them.
  Lattice dividing(const Box& area, double spacing) const;

  bool operator==(const Period&) const = default;
};

/// The index from 0 to `count` - 1 that repeats `index`. A `count` of 0 leaves it as it is.
constexpr std::int64_t wrapped_index(std::int64_t index, std::int64_t count) {
  return count == 0 ? index : (index % count + count) % count;
}

/// Continues `grid`, which holds a whole period on `from`, over `onto`. The two lattices must have
/// the same spacing and phase. On an axis that does not wrap, the grid's edge is continued.
template <class T>
Grid<T> repeated(const Grid<T>& grid, const Lattice& from, const Lattice& onto, Period period) {
  const glm::ivec2 count = period.cells(from);
  std::vector<int> cols(onto.cols);
  for (int col = 0; col < onto.cols; ++col)
    cols[col] = int(wrapped_index(onto.first_col + col - from.first_col, count.x));
  Grid<T> result(Unfilled(), onto.cols, onto.rows);
  for (int row = 0; row < onto.rows; ++row) {
    const auto source = int(wrapped_index(onto.first_row + row - from.first_row, count.y));
    for (int col = 0; col < onto.cols; ++col) result(col, row) = grid.clamped(cols[col], source);
  }
  return result;
}

/// `lattice` moved by `shift` metres.
Lattice moved(Lattice lattice, glm::dvec2 shift);

}  // namespace comarca
