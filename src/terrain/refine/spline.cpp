#include "terrain/refine/spline.h"

namespace comarca {

Lattice spline_support(const Lattice& field, const Lattice& lattice) {
  constexpr double support_cells = 4;
  const glm::ivec2 first = field.nearest(lattice.box().low - support_cells * field.spacing);
  const glm::ivec2 last = field.nearest(lattice.box().high + support_cells * field.spacing);
  return field.part(first.x, first.y, last.x + 1 - first.x, last.y + 1 - first.y);
}

Grid<float> sample_spline(const Field& height, const Lattice& lattice) {
  // A B-spline blurs by a sixth of the Laplacian, which its coefficients take away beforehand.
  constexpr float sharpening = 0.17F;
  const Lattice part = spline_support(height.lattice, lattice);
  const Grid<float> near = height.crop(part);
  Grid<float> coefficients = near;
  vectorised_blocks(part.rows - 2, 4 * rows_per_block, [&](int begin, int end) {
    for (int row = begin + 1; row <= end; ++row) {
      for (int col = 1; col + 1 < part.cols; ++col) {
        const float here = near(col, row);
        coefficients(col, row) -=
            sharpening * ((near(col - 1, row) - here) + (near(col + 1, row) - here) +
                          (near(col, row - 1) - here) + (near(col, row + 1) - here));
      }
    }
  });
  return resample(coefficients, part, lattice, Filter::smooth);
}

}  // namespace comarca
