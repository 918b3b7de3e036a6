// Grids of floats placed on the map: interpolation, gradients, resampling and blurs.
#pragma once

#include "core/geometry/grid.h"
#include "core/geometry/lattice.h"

namespace comarca {

/// Bilinear interpolation at a position in cells. Positions outside the grid are clamped to its
/// edge.
template <class T>
inline T bilinear(const Grid<T>& grid, glm::dvec2 cell) {
  const int col = floor_to_int(cell.x);
  const int row = floor_to_int(cell.y);
  const auto mixed = [east = float(cell.x - col), south = float(cell.y - row)](T a, T b, T c, T d) {
    return blend(blend(a, b, east), blend(c, d, east), south);
  };
  if (grid.contains(col, row) && grid.contains(col + 1, row + 1))
    return mixed(grid(col, row), grid(col + 1, row), grid(col, row + 1), grid(col + 1, row + 1));
  return mixed(grid.clamped(col, row), grid.clamped(col + 1, row), grid.clamped(col, row + 1),
               grid.clamped(col + 1, row + 1));
}

/// The height of the drawn triangle mesh at a position in cells. Each cell is split along its
/// north-west to south-east diagonal.
float on_triangles(const Grid<float>& height, glm::dvec2 cell);

/// The gradient (rise over run toward east and south), by central differences.
inline glm::vec2 gradient_at(const Grid<float>& height, int col, int row, double spacing) {
  return glm::vec2(height.clamped(col + 1, row) - height.clamped(col - 1, row),
                   height.clamped(col, row + 1) - height.clamped(col, row - 1)) *
         float(0.5 / spacing);
}

/// The upward unit normal of a surface with this gradient.
inline glm::vec3 normal_of(glm::vec2 gradient) {
  return glm::normalize(glm::vec3(-gradient.x, 1, -gradient.y));
}

/// A scalar field: a grid of values, with the lattice that places them on the map.
struct Field {
  Lattice lattice;
  Grid<float> values;

  /// The value at a map position, interpolated bilinearly.
  float at(glm::dvec2 place) const { return bilinear(values, lattice.cell_of(place)); }

  /// The values on `part`, which must be a rectangle of the field's own lattice.
  Grid<float> crop(const Lattice& part) const {
    return values.crop(int(part.first_col - lattice.first_col),
                       int(part.first_row - lattice.first_row), part.cols, part.rows);
  }

  /// A copy with `part` pasted in. `part` must lie on a rectangle of the field's own lattice.
  Field with(const Field& part) const {
    Field whole = *this;
    whole.values.paste(part.values, int(part.lattice.first_col - lattice.first_col),
                       int(part.lattice.first_row - lattice.first_row));
    return whole;
  }
};

/// The interpolation kernel of `resample`.
enum class Filter : std::uint8_t {
  linear,
  cubic,   ///< Catmull-Rom: passes through the samples
  smooth,  ///< cubic B-spline: approximates the samples, with the fewest grid artefacts
};

/// Interpolates `values`, which lie on the lattice `from`, at every sample of `onto`.
Grid<float> resample(const Grid<float>& values, const Lattice& from, const Lattice& onto,
                     Filter filter);

Grid<float> transposed(const Grid<float>& grid);

/// An approximately Gaussian blur with a standard deviation of `cells`. Its cost does not depend on
/// `cells`, and its result is continuous in it.
Grid<float> smoothed(Grid<float> grid, double cells);

/// A tent filter: two passes of a box filter of `radius` cells.
Grid<float> blurred(Grid<float> grid, int radius);

}  // namespace comarca
