#include "terrain/sketch/outlines.h"

#include "core/geometry/flood.h"
#include "core/geometry/polygon.h"

namespace comarca {
namespace {

/// How many times the outline winds round each sample, clockwise less anticlockwise.
Grid<int> winding_numbers(const Path& outline, const Lattice& lattice) {
  Grid<int> winding(lattice.cols, lattice.rows);
  for (int row = 0; row < lattice.rows; ++row) {
    const double z = lattice.z(row);
    for_each_side(outline, [&](glm::dvec2 from, glm::dvec2 to) {
      if ((from.y > z) == (to.y > z)) return;
      const double x = blend(from.x, to.x, (z - from.y) / (to.y - from.y));
      winding(lattice.nearest({x, z}).x, row) += to.y > z ? -1 : 1;
    });
    for (int col = 1; col < lattice.cols; ++col) winding(col, row) += winding(col - 1, row);
  }
  return winding;
}

/// Morphological dilation by a square that reaches `radius` cells each way.
Grid<std::uint8_t> dilated(Grid<std::uint8_t> mask, int radius) {
  for (const glm::ivec2 axis : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
    mask = make_grid(mask.cols(), mask.rows(), [&](int col, int row) {
      std::uint8_t any = 0;
      for (int i = -radius; i <= radius; ++i)
        any |= mask.clamped(col + i * axis.x, row + i * axis.y);
      return any;
    });
  }
  return mask;
}

}  // namespace

Path without_self_overlap(const Path& outline) {
  constexpr int samples_across = 192;
  // Shares of the enclosed ground.
  constexpr double most_overlap = 0.02;  // as where a hand overshoots the start
  constexpr double least_wound = 0.15;   // an outline that is traced there and back cancels out
  constexpr int closing = 6;  // samples: a gap of twice this in the line counts as closed
  const Lattice lattice =
      lattice_over(bounds_of(outline).grown(0.01), samples_across).grown(closing + 2);
  Grid<std::uint8_t> line(lattice.cols, lattice.rows);
  for (const glm::ivec2 cell : cells_along(respaced(closed(outline), lattice.spacing), lattice))
    line(cell.x, cell.y) = 1;
  line = dilated(std::move(line), closing);
  Grid<std::uint8_t> outside(lattice.cols, lattice.rows);
  flood_from_rim(lattice.cols, lattice.rows, [&](int cell) {
    return line[cell] == 0 && std::exchange(outside[cell], std::uint8_t(1)) == 0;
  });

  const Grid<int> winding = winding_numbers(outline, lattice);
  int inside = 0;
  int wound = 0;
  int overlapped = 0;
  for (int cell = 0; cell < line.size(); ++cell) {
    wound += int(winding[cell] != 0);
    if (outside[cell] != 0 || line[cell] != 0) continue;
    ++inside;
    overlapped += int(std::abs(winding[cell]) > 1);
  }
  if (overlapped <= most_overlap * inside && wound >= least_wound * inside) return outline;
  const Field enclosed{lattice, map_grids([](std::uint8_t out) { return out == 0 ? 1.0F : 0.0F; },
                                          dilated(std::move(outside), closing))};
  const std::vector<Path> boundaries = outlines_above(enclosed, 0.5F);
  return simplified(std::ranges::max(boundaries, {}, area_of), lattice.spacing);
}

}  // namespace comarca
