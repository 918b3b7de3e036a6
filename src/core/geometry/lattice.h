// Rectangles on the map, and the lattices that give a grid's samples their positions.
#pragma once

#include <cstdint>
#include <utility>

#include "core/base/math.h"

namespace comarca {

/// An axis-aligned rectangle on the map, in metres. `low` is its north-west corner.
struct Box {
  glm::dvec2 low{0};
  glm::dvec2 high{0};

  glm::dvec2 size() const { return high - low; }
  glm::dvec2 centre() const { return (low + high) / 2.0; }
  Box grown(double margin) const { return {low - margin, high + margin}; }
  /// The smallest box that contains both boxes.
  Box joined(const Box& other) const {
    return {glm::min(low, other.low), glm::max(high, other.high)};
  }
  /// The intersection with `other`, which must overlap this box.
  Box clipped(const Box& other) const {
    return {glm::max(low, other.low), glm::min(high, other.high)};
  }
  /// The box grown until its edges lie on multiples of `step`.
  Box snapped(double step) const {
    return {glm::floor(low / step) * step, glm::ceil(high / step) * step};
  }
  bool contains(glm::dvec2 p) const {
    return p.x >= low.x && p.y >= low.y && p.x <= high.x && p.y <= high.y;
  }
  /// A half-open `contains`: a point on the edge between two boxes belongs to only one of them.
  bool owns(glm::dvec2 p) const { return contains(p) && p.x != high.x && p.y != high.y; }
  bool overlaps(const Box& other) const {
    return low.x <= other.high.x && low.y <= other.high.y && other.low.x <= high.x &&
           other.low.y <= high.y;
  }
};

/// The map positions of a grid's samples. Positions are computed from world-wide integer indices,
/// so lattices of equal spacing and phase agree bit for bit on the samples that they share.
struct Lattice {
  double spacing = 1;  ///< metres between columns
  int cols = 0;
  int rows = 0;
  std::int64_t first_col = 0;  ///< world-wide index of column 0
  std::int64_t first_row = 0;  ///< world-wide index of row 0
  glm::dvec2 phase{0};         ///< offset of the samples from the world's origin, in cells
  double stretch = 1;  ///< a cell's depth over its width, for engines that want square images

  double x(int col) const { return (double(first_col + col) + phase.x) * spacing; }
  double z(int row) const { return (double(first_row + row) + phase.y) * (spacing * stretch); }
  glm::dvec2 at(int col, int row) const { return {x(col), z(row)}; }
  glm::dvec2 at(glm::ivec2 cell) const { return at(cell.x, cell.y); }
  /// The position of the sample with this index in a grid on the lattice.
  glm::dvec2 at_index(int index) const { return at(index % cols, index / cols); }
  glm::dvec2 cell_size() const { return {spacing, spacing * stretch}; }
  Box box() const { return {at(0, 0), at(cols - 1, rows - 1)}; }

  /// Converts a map position to fractional cell coordinates, counted from the first sample.
  glm::dvec2 cell_of(glm::dvec2 place) const {
    return place / cell_size() - phase - glm::dvec2(double(first_col), double(first_row));
  }

  /// The column and row of the sample nearest to `place`, clamped to the lattice.
  glm::ivec2 nearest(glm::dvec2 place) const {
    return glm::clamp(cell_of(place) + 0.5, glm::dvec2(0), glm::dvec2(cols - 1, rows - 1));
  }

  /// A rectangle of this lattice's samples. It may extend beyond the lattice.
  Lattice part(int left, int top, int part_cols, int part_rows) const {
    return {spacing, part_cols, part_rows, first_col + left, first_row + top, phase, stretch};
  }

  Lattice grown(int margin) const {
    return part(-margin, -margin, cols + 2 * margin, rows + 2 * margin);
  }

  /// The half-open range of columns and rows whose samples lie inside `area`.
  std::pair<glm::ivec2, glm::ivec2> span_of(const Box& area) const {
    const glm::dvec2 count(cols, rows);
    return {glm::clamp(glm::ceil(cell_of(area.low)), glm::dvec2(0), count),
            glm::clamp(cell_of(area.high) + 1.0, glm::dvec2(0), count)};
  }

  /// Calls `visit(col, row)` for each sample inside `area`.
  template <class Visit>
  void for_each_in(const Box& area, Visit visit) const {
    const auto [begin, end] = span_of(area);
    for (int row = begin.y; row < end.y; ++row) {
      for (int col = begin.x; col < end.x; ++col) visit(col, row);
    }
  }

  bool operator==(const Lattice&) const = default;
};

/// The lattice of `count` samples with the first at `origin`.
inline Lattice lattice_from(glm::dvec2 origin, glm::ivec2 count, double spacing,
                            double stretch = 1) {
  constexpr double phase_steps = 0x1p24;  // coarse enough to absorb the division's rounding
  const glm::dvec2 start =
      glm::round(origin / glm::dvec2(spacing, spacing * stretch) * phase_steps) / phase_steps;
  const glm::dvec2 first = glm::floor(start);
  return {spacing,       count.x, count.y, std::int64_t(first.x), std::int64_t(first.y),
          start - first, stretch};
}

/// The smallest part of the world-wide lattice of this spacing that covers `area`.
inline Lattice lattice_around(const Box& area, double spacing) {
  constexpr double slack = 1e-6;  // cells; an edge that lies on a sample stays there
  const glm::dvec2 first = glm::floor(area.low / spacing + slack);
  const glm::ivec2 count = glm::ceil(area.high / spacing - slack) - first + 1.0;
  return {spacing, count.x, count.y, std::int64_t(first.x), std::int64_t(first.y)};
}

/// The lattice with `samples` along the longer side of `area`. Cells are square, so the shorter
/// side ends at the nearest whole cell.
inline Lattice lattice_over(const Box& area, int samples) {
  const glm::dvec2 size = area.size();
  const double spacing = std::max(size.x, size.y) / (samples - 1);
  return lattice_from(area.low, glm::max(glm::round(size / spacing), 1.0) + 1.0, spacing);
}

/// The lattice of cell centres, given the lattice of cell corners.
inline Lattice cell_middles(Lattice corners) {
  corners.phase += 0.5;
  return corners.part(0, 0, corners.cols - 1, corners.rows - 1);
}

/// The inverse of `cell_middles`.
inline Lattice cell_corners(Lattice middles) {
  middles.phase -= 0.5;
  return middles.part(0, 0, middles.cols + 1, middles.rows + 1);
}

/// The lattice of exactly `count` samples from corner to corner of `area`.
inline Lattice lattice_filling(const Box& area, glm::ivec2 count) {
  const glm::dvec2 cell = area.size() / glm::dvec2(count - 1);
  return lattice_from(area.low, count, cell.x, cell.y / cell.x);
}

}  // namespace comarca
